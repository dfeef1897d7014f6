"""Show the answers about chapters and terms to a person, in a terminal of any width.

The views of `names`, `network` and `arcs` are in `name_views`.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from tfidf.analysis.rows import Chapter, Contrast, Frequency, Hit, Keyword, Occurrence, Pair
from tfidf.arrays import FloatArray
from tfidf.messages import _
from tfidf.output.formats import COLUMN_HEADERS, SECTION_KIND_LABELS, TERM_KIND_LABELS, printable
from tfidf.output.name_views import NamesByKind, NameViews
from tfidf.output.terminal import (
    ACCENT_STYLE,
    DIM_STYLE,
    HEAT_MAP_SHADES,
    align_right,
    draw_bar,
    draw_end_labels,
    draw_heat_map,
    draw_sparkline,
    label_and_title,
    safe_text,
    wrap_words,
)

AGAINST_STYLE = "magenta"  # for the --against side of `compare`

# These are in terminal cells.
MIN_WIDE_TERMINAL_WIDTH = 100  # a narrower terminal has no room for some optional columns
MIN_FULL_COMPARISON_WIDTH = 76  # below which the bars and chapters would crop the numbers
MAX_SCORE_BAR_WIDTH = 24
MAX_SCORE_BAR_WIDTH_WITH_CONTEXT = 12  # which leaves room for the quotations
MAX_OUTLINE_LABEL_WIDTH = 8  # a wider label gets a line of its own
MAX_LEFT_CONTEXT_WIDTH = 40  # of the text before a match
MIN_TREND_SPARKLINE_WIDTH = 10  # unless there are fewer chapters
MAX_HEAT_MAP_WIDTH = 120
MAX_SMALL_HEAT_MAP_WIDTH = 30  # up to which the axis has every label that fits
HEAT_MAP_LABEL_SPACING = 10  # from one label to the next, on the axis of a larger map

# These are in characters.
MAX_HEAT_MAP_LABEL_LENGTH = 8
MAX_NEAREST_TITLE_LENGTH = 18


class Screen(NameViews):
    """Every terminal view, as a `show_` method. A command is given one to draw its answer on.

    In the rows of a table, the key "" is the column of bars, which has no header.
    """

    def show_keyword_tables(
        self, chapters: list[Chapter], rows: list[Keyword], main_names: NamesByKind, caption: str
    ) -> None:
        """Print a table of keywords for each chapter, and the main names if there is only one."""
        rows_by_label = _group_by_chapter(rows)
        for chapter in chapters:
            self._print_keyword_table(label_and_title(chapter), rows_by_label[chapter["chapter"]])
            if len(chapters) == 1:
                self._print_main_names(main_names)
            is_last = chapter is chapters[-1]
            self._print_wrapped(caption if is_last else "", DIM_STYLE)

    def show_merged_keywords(
        self, chapters: list[Chapter], rows: list[Keyword], main_names: NamesByKind, caption: str
    ) -> None:
        """Print one table of keywords for all the chapters together, and their main names."""
        first = chapters[0]["chapter"]
        last = chapters[-1]["chapter"]
        range_title = _("{first} to {last}, as one story", first=first, last=last)
        self._print_keyword_table(first if first == last else range_title, rows)
        self._print_main_names(main_names)
        self._print_wrapped(caption, DIM_STYLE)

    def _print_keyword_table(self, title: str, rows: list[Keyword]) -> None:
        """Print a title and a table of ranked keywords, with their quotations if they have any.

        In a narrow terminal, quotations take the place of the bars and the kinds.
        """
        self._print_wrapped(title, "bold")
        if not rows:
            self._print_wrapped(_("No term scores above zero."))
        has_names = any(row["kind"] != "word" for row in rows)
        has_context = any("context" in row for row in rows)
        bar_width = self._score_bar_width(has_context)
        table_rows = []
        for row in rows:
            cells: dict[str, Any] = {"#": row["rank"], "term": row["term"], "score": row["score"]}
            if bar_width:
                share_of_best = row["score"] / rows[0]["score"]
                cells[""] = Text(draw_bar(share_of_best, bar_width), ACCENT_STYLE)
            cells["count"] = row["count"]
            cells["chapters"] = row["df"]
            if bar_width and has_names:
                kind_label = "" if row["kind"] == "word" else TERM_KIND_LABELS[row["kind"]]
                cells["kind"] = Text(kind_label, DIM_STYLE)
            if has_context:
                cells["context"] = safe_text(row["context"])
                cells["context"].highlight_words([row["term"]], ACCENT_STYLE)
            table_rows.append(cells)
        self.show_table(table_rows, wrap_column="context")

    def _score_bar_width(self, has_context: bool) -> int:
        """Return the width of the bars in a table of keywords, or 0 if there is no room."""
        if has_context and self._width < MIN_WIDE_TERMINAL_WIDTH:
            return 0
        max_width = MAX_SCORE_BAR_WIDTH_WITH_CONTEXT if has_context else MAX_SCORE_BAR_WIDTH
        return min(self._width // 5, max_width)

    def show_outline(
        self, chapters: list[Chapter], rows: list[Keyword], caption: str, one_line_each: bool
    ) -> None:
        """Print each chapter's label and title, and its keywords under the title or in its place.

        With `one_line_each`, the keywords that do not fit on one line are left out.
        """
        rows_by_label = _group_by_chapter(rows)
        widest_label = max(cell_len(chapter["chapter"]) for chapter in chapters)
        label_width = min(widest_label, MAX_OUTLINE_LABEL_WIDTH)
        indent = " " * (label_width + 2)
        for chapter in chapters:
            label = chapter["chapter"]
            title = "" if chapter["title"] == label else chapter["title"]
            prefix = safe_text(align_right(label, label_width) + "  ", ACCENT_STYLE)
            if title or prefix.cell_len > len(indent):
                self._print_cropped(prefix, safe_text(title, "bold"))
                prefix = Text(indent)
            terms = [printable(row["term"]) for row in rows_by_label[label]]
            lines = wrap_words(terms, self._width - len(indent))
            if one_line_each:
                lines = lines[:1]
            for line in lines:
                self._print_cropped(prefix, Text(line))
                prefix = Text(indent)
        self._print_wrapped(caption, DIM_STYLE)

    def show_chapters(self, rows: list[Chapter]) -> None:
        """Print a table of the sections or, if the rows hold text, that text under each title.

        Removed text is shown in preference to the body, and only for the sections that have some.
        """
        if "removed" in rows[0]:
            for row in rows:
                if row["removed"]:
                    self._print_section_text(row, row["removed"])
        elif "text" in rows[0]:
            for row in rows:
                self._print_section_text(row, row["text"])
        else:
            table_rows = (
                {
                    "chapter": row["chapter"],
                    "kind": SECTION_KIND_LABELS[row["kind"]],
                    "title": row["title"],
                    "characters": row["characters"],
                    "line": row["line"],
                }
                for row in rows
            )
            self.show_table(table_rows, crop_column="title")

    def _print_section_text(self, section: Chapter, text: str) -> None:
        """Print a section's label and title, and then a text with its own line breaks."""
        self._print_wrapped(label_and_title(section), "bold")
        lines = text.strip("\n").expandtabs(4).split("\n")
        self._console.out("\n".join(map(printable, lines)) + "\n")

    def show_concordance(self, rows: list[Occurrence], caption: str) -> None:
        """Print a line for each occurrence, with the matches aligned in one column."""
        if not rows:
            self._print_wrapped(_("Not found."))
            return
        label_width = max(cell_len(row["chapter"]) for row in rows)
        number_width = len(str(max(row["line"] for row in rows)))
        match_width = max(cell_len(row["match"]) for row in rows)
        fixed_width = label_width + number_width + match_width + 5  # a line has five spaces
        free_width = max(self._width - fixed_width, 0)
        left_width = min(free_width // 2, MAX_LEFT_CONTEXT_WIDTH)
        for row in rows:
            location = f"{align_right(row['chapter'], label_width)} {row['line']:>{number_width}} "
            left_context = printable(row["left"])
            while cell_len(left_context) > left_width:
                left_context = left_context[1:]
            self._print_cropped(
                safe_text(location, DIM_STYLE),
                Text(f" {align_right(left_context, left_width)} "),
                safe_text(row["match"], f"bold {ACCENT_STYLE}"),
                safe_text(f" {row['right']}"),
            )
        chapter_count = len({row["chapter"] for row in rows})
        totals = _("count {count:,} · chapters {df:,}", count=len(rows), df=chapter_count)
        self._print_wrapped(f"{totals} · {caption}", DIM_STYLE)

    def show_trend(self, rows: list[Frequency], caption: str) -> None:
        """Print a table with each term's total count, first chapter and sparkline."""
        rows_by_term: dict[str, list[Frequency]] = defaultdict(list)
        for row in rows:
            rows_by_term[row["term"]].append(row)
        table_rows: list[dict[str, Any]] = [
            {
                "term": term,
                "total": sum(row["count"] for row in term_rows),
                "first": next((row["chapter"] for row in term_rows if row["count"]), "-"),
            }
            for term, term_rows in rows_by_term.items()
        ]
        free_width = self._width - _estimate_table_width(table_rows) - 2
        max_width = max(free_width, MIN_TREND_SPARKLINE_WIDTH)
        for cells in table_rows:
            counts = [row["count"] for row in rows_by_term[cells["term"]]]
            cells["sparkline"] = Text(draw_sparkline(counts, max_width), ACCENT_STYLE)
        sparkline_width = table_rows[-1]["sparkline"].cell_len
        axis = draw_end_labels(rows[0]["chapter"], rows[-1]["chapter"], sparkline_width)
        self.show_table(table_rows, caption, headers={"sparkline": axis}, crop_column="sparkline")

    def show_search_hits(self, rows: list[Hit]) -> None:
        """Print each hit's rank, score and title, with its snippet below.

        A note separates the hits that have the whole query from those that have only parts of it.
        """
        if not rows:
            self._print_wrapped(_("Not found."))
            return
        previous_match = rows[0]["match"]
        for row in rows:
            if row["match"] != previous_match:
                self._print_wrapped(_("These have only parts of it:"), DIM_STYLE)
            previous_match = row["match"]
            rank_and_score = Text(f"{row['rank']:>3} {row['score']:6.2f}  ", DIM_STYLE)
            label = safe_text(f"{row['chapter']}  ", ACCENT_STYLE)
            title = "" if row["title"] == row["chapter"] else row["title"]
            self._print_cropped(rank_and_score, label, safe_text(title, "bold"))
            self._print_cropped(Text(" " * rank_and_score.cell_len), safe_text(row["snippet"]))

    def show_nearest_chapters(
        self, rows: Iterable[Pair], chapters: list[Chapter], caption: str
    ) -> None:
        """Print a table of the most similar chapters for each chapter that was asked about."""
        chapters_by_label = {chapter["chapter"]: chapter for chapter in chapters}
        for label, pairs in groupby(rows, key=lambda row: row["chapter"]):
            heading = label_and_title(chapters_by_label[label])
            self._print_wrapped(_("Nearest to {chapter}", chapter=heading), "bold")
            table_rows = []
            for pair in pairs:
                cells: dict[str, Any] = {"chapter": pair["other"]}
                if self._width >= MIN_WIDE_TERMINAL_WIDTH:
                    title = chapters_by_label[pair["other"]]["title"]
                    cells["title"] = title[:MAX_NEAREST_TITLE_LENGTH]
                cells["similarity"] = pair["similarity"]
                cells["shared"] = pair["shared"]
                table_rows.append(cells)
            self.show_table(table_rows, crop_column="shared")
        self._print_wrapped(caption, DIM_STYLE)

    def show_heat_map(self, similarities: FloatArray, chapters: list[Chapter]) -> None:
        """Print a chapter-by-chapter table of similarities as shades, with axes and a legend."""
        labels = [printable(chapter["chapter"])[:MAX_HEAT_MAP_LABEL_LENGTH] for chapter in chapters]
        label_width = max(map(cell_len, labels))
        indent = " " * (label_width + 2)  # a label, a space and the left border
        free_width = self._width - len(indent) - 1  # the right border takes one cell
        heat_map = draw_heat_map(similarities, max(min(free_width, MAX_HEAT_MAP_WIDTH), 1))

        column_labels = [labels[position] for position in heat_map.column_chapters]
        self._print_cropped(Text(indent + _heat_map_axis(column_labels), DIM_STYLE))
        for position, line in zip(heat_map.line_chapters, heat_map.lines, strict=True):
            label = align_right(labels[position], label_width)
            self._print_cropped(
                Text(f"{label} │", DIM_STYLE), Text(line, ACCENT_STYLE), Text("│", DIM_STYLE)
            )
        legend = _("less alike {shades} more alike", shades=HEAT_MAP_SHADES.strip())
        self._print_wrapped(indent + legend, DIM_STYLE)
        self._console.print()

    def show_comparison(
        self, rows: list[Contrast], side_name: str, against_name: str, caption: str
    ) -> None:
        """Print a table of the terms typical of each side of a comparison, the most typical first.

        G² is positive for a term of the first side, and negative for one of the --against side.
        """
        largest_g2 = max((abs(row["g2"]) for row in rows), default=0) or 1
        side_rows = [row for row in rows if row["g2"] > 0]
        against_rows = sorted((row for row in rows if row["g2"] < 0), key=lambda row: row["g2"])
        self._print_comparison_side(side_name, side_rows, largest_g2, ACCENT_STYLE)
        self._print_comparison_side(against_name, against_rows, largest_g2, AGAINST_STYLE)
        significance = _("G² past ±10.83 is p < 0.001")
        self._print_wrapped(f"{side_name} : {against_name} · {caption} · {significance}", DIM_STYLE)

    def _print_comparison_side(
        self, side_name: str, rows: list[Contrast], largest_g2: float, style: str
    ) -> None:
        """Print the title and table of one side. A bar is full for a G² of ±`largest_g2`."""
        self._print_wrapped(_("More in {side}", side=side_name), f"bold {style}")
        table_rows = []
        for row in rows:
            cells = {
                "term": row["term"],
                "G²": row["g2"],
                "": Text(draw_bar(abs(row["g2"]) / largest_g2, self._width // 8), style),
                "count": f"{row['count']:>5} : {row['count_against']}",
                _("per 10,000"): f"{row['rate']:>5.1f} : {row['rate_against']:.1f}",
                "chapters": f"{row['df']:>3} : {row['df_against']}",
            }
            if self._width < MIN_FULL_COMPARISON_WIDTH:
                del cells[""], cells["chapters"]
            table_rows.append(cells)
        self.show_table(table_rows)
        self._console.print()


def _group_by_chapter(rows: list[Keyword]) -> defaultdict[str, list[Keyword]]:
    """Return the rows for each chapter's label. A chapter with no keywords gives an empty list."""
    rows_by_label: defaultdict[str, list[Keyword]] = defaultdict(list)
    for label, chapter_rows in groupby(rows, key=lambda row: row["chapter"]):
        rows_by_label[label] = list(chapter_rows)
    return rows_by_label


def _estimate_table_width(rows: list[dict[str, Any]]) -> int:
    """Return about how many cells a table of these rows takes, with its headers and padding."""
    width = 0
    for column in rows[0]:
        texts = [COLUMN_HEADERS[column], *(str(row[column]) for row in rows)]
        width += max(map(cell_len, texts)) + 3  # three cells of padding
    return width


def _heat_map_axis(column_labels: list[str]) -> str:
    """Return the line of labels above a heat map, given the chapter's label for each column.

    A large map labels every tenth column, and a small map the first column of each chapter. A
    label is left out if it would touch the one before it, or pass the right border.
    """
    map_width = len(column_labels)
    axis = ""
    for column, label in enumerate(column_labels):
        if map_width > MAX_SMALL_HEAT_MAP_WIDTH:
            is_wanted = column % HEAT_MAP_LABEL_SPACING == 0
        else:
            is_wanted = column_labels.index(label) == column
        gap = column - cell_len(axis)
        is_within_border = column + cell_len(label) <= map_width + 1
        if is_wanted and gap >= 0 and is_within_border:
            axis += " " * gap + label + " "
    return axis.rstrip()
