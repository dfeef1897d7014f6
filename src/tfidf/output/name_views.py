"""Show the answers of `names`, `network` and `arcs` to a person, in a terminal of any width."""

from rich.cells import cell_len
from rich.text import Text

from tfidf.analysis.rows import Arc, Chapter, Edge, Name
from tfidf.messages import _
from tfidf.output.formats import NAME_LIST_TITLES, TERM_KIND_LABELS, printable
from tfidf.output.terminal import (
    ACCENT_STYLE,
    DIM_STYLE,
    Terminal,
    align_right,
    draw_bar,
    draw_end_labels,
    draw_sparkline,
    label_and_title,
    safe_text,
    wrap_words,
)
from tfidf.settings import NameKind

# People that a name's card lists as appearing with it.
MAX_CARD_COMPANIONS = 8

# These are all in terminal cells.
FIELD_LABEL_WIDTH = 8  # before the value of a field, for a label such as "Also"
MIN_NAME_COLUMN_WIDTH = 6
MAX_NAME_COLUMN_WIDTH = 24  # for a name with its aliases; only aliases are cut to fit
MIN_NAME_SPARKLINE_WIDTH = 8  # unless the book has fewer chapters

NamesByKind = dict[NameKind, list[str]]


class NameViews(Terminal):
    """The views of names, the network and arcs. Commands use them through `Screen`."""

    def show_names(
        self,
        rows: list[Name],
        timelines: dict[str, list[int]],
        chapters: list[Chapter],
        caption: str,
    ) -> None:
        """Print a list for each kind of name. A line has a name, its aliases, count and sparkline.

        `timelines` holds each name's count in each of the `chapters`.
        """
        if not rows:
            self._print_wrapped(_("No names were found."))
            self._print_wrapped(caption, DIM_STYLE)
            return
        name_width = self._name_column_width(rows)
        count_width = max(len(f"{row['count']:,}") for row in rows)
        text_width = name_width + count_width + 3  # with the three spaces around the count
        free_width = self._width - text_width - 1
        sparkline_width = min(max(free_width, MIN_NAME_SPARKLINE_WIDTH), len(chapters))
        axis = safe_text(_sparkline_axis(chapters, sparkline_width), DIM_STYLE)

        for kind, title in NAME_LIST_TITLES.items():
            rows_of_kind = [row for row in rows if row["kind"] == kind]
            if not rows_of_kind:
                continue
            header = safe_text(title, "bold")
            header.align("left", text_width)
            self._print_cropped(header, axis)
            for row in rows_of_kind:
                name = _name_with_aliases(row)
                name.truncate(name_width, overflow="ellipsis", pad=True)
                count = Text(f" {row['count']:>{count_width},}  ")
                sparkline = draw_sparkline(timelines[row["name"]], sparkline_width)
                self._print_cropped(name, count, Text(sparkline, ACCENT_STYLE))
            self._print_wrapped("")
        self._print_wrapped(caption, DIM_STYLE)

    def _name_column_width(self, rows: list[Name]) -> int:
        """Return a width that holds every name, and its aliases as far as there is room."""
        widest_name = max(cell_len(row["name"]) for row in rows)
        widest_with_aliases = max(_name_with_aliases(row).cell_len for row in rows)
        preferred_width = min(widest_with_aliases, MAX_NAME_COLUMN_WIDTH, self._width // 3)
        return max(preferred_width, widest_name, MIN_NAME_COLUMN_WIDTH)

    def show_name_card(
        self,
        row: Name,
        perhaps_also: dict[str, int],
        timeline: list[int],
        edges: list[Edge],
        chapters: list[Chapter],
    ) -> None:
        """Print one name's counts, aliases, first chapter, companions, sparkline and introduction.

        `timeline` is its count in each of the `chapters`. `edges` are its own, strongest first.
        `perhaps_also` has the counts of the terms that may be the same person.
        """
        name = row["name"]
        counts = _("count {count:,} · chapters {df:,}", count=row["count"], df=row["df"])
        self._print_cropped(
            safe_text(name, f"bold {ACCENT_STYLE}"),
            Text(f"  {TERM_KIND_LABELS[row['kind']]} · {counts}", DIM_STYLE),
        )

        first_chapter = next(chapter for chapter in chapters if chapter["chapter"] == row["first"])
        companions = [
            edge["target"] if edge["source"] == name else edge["source"] for edge in edges
        ]
        self._print_field(_("Also"), row["aliases"])
        counted_forms = [f"{form} ({count:,})" for form, count in perhaps_also.items()]
        self._print_field(_("Perhaps also"), counted_forms)
        self._print_field(_("First"), [label_and_title(first_chapter)])
        self._print_field(_("With"), companions[:MAX_CARD_COMPANIONS])

        indent = " " * FIELD_LABEL_WIDTH
        width = min(self._width - FIELD_LABEL_WIDTH, len(chapters))
        self._print_cropped(Text(indent + draw_sparkline(timeline, width), ACCENT_STYLE))
        self._print_cropped(safe_text(indent + _sparkline_axis(chapters, width), DIM_STYLE))

        introduction = row["context"]
        if row["context_chapter"] != row["first"]:
            introduction += f"  ({row['context_chapter']})"
        self._print_wrapped(introduction)
        self._print_wrapped("")

    def show_network(self, rows: list[Edge], caption: str) -> None:
        """Print a table of pairs of people, with bars that compare their weights with the first."""
        if not rows:
            self._print_wrapped(_("No two people share a paragraph."))
        bar_width = self._width // 4
        table_rows = (
            {
                "source": row["source"],
                "target": row["target"],
                "weight": row["weight"],
                "": Text(draw_bar(row["weight"] / rows[0]["weight"], bar_width), ACCENT_STYLE),
            }
            for row in rows
        )
        self.show_table(table_rows, caption, crop_column="")

    def show_arcs(self, rows: list[Arc], caption: str) -> None:
        """Print each arc's range of chapters, with a line of its keywords and a line of its names.

        A range that is too wide for the margin gets a line of its own.
        """
        ranges = [_chapter_range(row) for row in rows]
        range_width = min(max(map(cell_len, ranges)), self._width // 4)
        indent = " " * (range_width + 2)
        text_width = self._width - len(indent)
        for row, chapter_range in zip(rows, ranges, strict=True):
            prefix = safe_text(align_right(chapter_range, range_width) + "  ", ACCENT_STYLE)
            if prefix.cell_len > len(indent):
                self._print_cropped(prefix)
                prefix = Text(indent)
            keywords_that_fit = wrap_words(row["keywords"], text_width)[0]
            self._print_cropped(prefix, safe_text(keywords_that_fit, "bold"))
            if row["names"]:
                names_that_fit = wrap_words(row["names"], text_width)[0]
                self._print_cropped(safe_text(indent + names_that_fit, DIM_STYLE))
        self._print_wrapped(caption, DIM_STYLE)

    def _print_main_names(self, main_names: NamesByKind) -> None:
        """Print one line for each kind that has any names, with as many of them as fit."""
        for kind, names in main_names.items():
            self._print_field(NAME_LIST_TITLES[kind], names, max_lines=1)

    def _print_field(self, label: str, words: list[str], max_lines: int | None = None) -> None:
        """Print a label with its words wrapped beside it, or nothing if there are no words."""
        if not words:
            return
        prefix = Text(label, DIM_STYLE)
        label_width = max(FIELD_LABEL_WIDTH, cell_len(label) + 2)
        prefix.align("left", label_width)
        lines = wrap_words([printable(word) for word in words], self._width - label_width)
        for line in lines[:max_lines]:
            self._print_cropped(prefix, Text(line))
            prefix = Text(" " * label_width)


def _sparkline_axis(chapters: list[Chapter], width: int) -> str:
    """Return the first and last chapter's labels, at the ends of a sparkline; or the only label."""
    first = chapters[0]["chapter"]
    last = chapters[-1]["chapter"]
    return first if first == last else draw_end_labels(first, last, width)


def _name_with_aliases(row: Name) -> Text:
    """Return a name, followed by its aliases in a dim style."""
    aliases = "".join(f" {alias}" for alias in row["aliases"])
    return safe_text(row["name"]) + safe_text(aliases, DIM_STYLE)


def _chapter_range(arc: Arc) -> str:
    """Return an arc's chapters as "59-61", or as "59" if it has only one."""
    return arc["first"] if arc["chapters"] == 1 else f"{arc['first']}-{arc['last']}"
