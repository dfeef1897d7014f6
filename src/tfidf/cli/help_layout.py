"""Lay out a command's options in its help: in groups, with the common ones first."""

import click

from tfidf.messages import _

# The width of "-c, --chapter SEL". It leaves room for a Chinese description in a terminal of 60
# columns. A longer option has its description on the next line.
OPTION_COLUMN_WIDTH = 17

COMMON_GROUP = _("Common options")
# The other groups, in the order of the help. An option that is in none of them is a common one.
FLAGS_BY_GROUP = {
    _("Reading the book"): {"--encoding", "--heading"},
    _("Word lists"): {"--dict", "--aliases", "--no-aliases", "--stopwords", "--no-stopwords"},
    _("Cutting words"): {"--min-length", "--segmenter", "--raw"},
    _("Scoring"): {"--scoring", "--k1", "--b", "--idf"},
    _("Output format"): {"--format", "--no-header"},
}


def write_option_groups(context: click.Context, formatter: click.HelpFormatter) -> None:
    """Write the options of the context's command, under the title of each group that has any."""
    rows_by_group: dict[str, list[tuple[str, str]]] = {
        title: [] for title in (COMMON_GROUP, *FLAGS_BY_GROUP)
    }
    for parameter in context.command.get_params(context):
        record = parameter.get_help_record(context)
        if record and isinstance(parameter, click.Option):
            flags, description = record
            # The padding makes the descriptions of all groups begin in one column.
            row = flags.ljust(OPTION_COLUMN_WIDTH), description
            rows_by_group[_group_of(parameter)].append(row)

    for title, rows in rows_by_group.items():
        if rows:
            with formatter.section(title):
                formatter.write_dl(rows, col_max=OPTION_COLUMN_WIDTH)


def _group_of(option: click.Option) -> str:
    """Return the title of the group that an option belongs to."""
    for title, flags in FLAGS_BY_GROUP.items():
        if flags.intersection(option.opts):
            return title
    return COMMON_GROUP
