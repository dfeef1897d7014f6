"""Rows as a person reads them, in a terminal of any width."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from tfidf.analysis.rows import Chapter, Contrast, Frequency, Hit, Keyword, Occurrence, Pair
from tfidf.arrays import FloatArray
from tfidf.messages import _
from tfidf.output import terminal
from tfidf.output.formats import COLUMNS, KIND, SECTION_KIND, printable
from tfidf.output.name_views import MainNames, StoryViews
from tfidf.output.terminal import ACCENT, QUIET, fill, heading, inert, right

OTHER_SIDE = "magenta"


class Screen(StoryViews):
    """A view for each kind of answer."""

    def keyword_tables(
        self, chapters: list[Chapter], rows: list[Keyword], names: MainNames, caption: str
    ) -> None:
        grouped = _by_chapter(rows)
        for chapter in chapters:
            self._keywords(heading(chapter), grouped[chapter["chapter"]])
            self.main_names(names if len(chapters) == 1 else {})
            self._print(caption if chapter is chapters[-1] else "", QUIET)

    def merged_keywords(
        self, chapters: list[Chapter], rows: list[Keyword], names: MainNames, caption: str
    ) -> None:
        first, last = chapters[0]["chapter"], chapters[-1]["chapter"]
        title = _("{first} to {last}, as one story", first=first, last=last)
        self._keywords(first if first == last else title, rows)
        self.main_names(names)
        self._print(caption, QUIET)

    def _keywords(self, title: str, rows: list[Keyword]) -> None:
        self._print(title, "bold")
        if not rows:
            self._print(_("No term scores above zero."))
        has_names = any(row["kind"] != "word" for row in rows)
        quoting = any("context" in row for row in rows)
        width = 0 if quoting and self._width < 100 else min(self._width // 5, 12 if quoting else 24)
        lines = []
        for row in rows:
            line: dict[str, Any] = {"#": row["rank"], "term": row["term"], "score": row["score"]}
            if width:
                line[""] = Text(terminal.bar(row["score"] / rows[0]["score"], width), ACCENT)
            line |= {"count": row["count"], "chapters": row["df"]}
            if width and has_names:
                line["kind"] = Text("" if row["kind"] == "word" else KIND[row["kind"]], QUIET)
            if quoting:
                line["context"] = _marked(row["context"], row["term"])
            lines.append(line)
        self.rows(lines, wrap="context")

    def outline(
        self, chapters: list[Chapter], rows: list[Keyword], caption: str, fit: bool
    ) -> None:
        """Under each title its keywords: those that fit on a line, or else all of them."""
        grouped = _by_chapter(rows)
        indent = min(max(cell_len(chapter["chapter"]) for chapter in chapters), 8) + 2
        for chapter in chapters:
            label = chapter["chapter"]
            title = "" if chapter["title"] == label else chapter["title"]
            lead = inert(right(label, indent - 2) + "  ", ACCENT)
            lines = fill([printable(row["term"]) for row in grouped[label]], self._width - indent)
            if title or lead.cell_len > indent:
                self._line(lead, inert(title, "bold"))
                lead = Text(" " * indent)
            for line in lines[: 1 if fit else None]:
                self._line(lead, Text(line))
                lead = Text(" " * indent)
        self._print(caption, QUIET)

    def chapters(self, rows: list[Chapter]) -> None:
        texts = [row.get("removed", row.get("text")) for row in rows]
        if texts[0] is None:
            self.rows(
                (
                    {k: v for k, v in row.items() if k != "number"}
                    | {"kind": SECTION_KIND[row["kind"]]}
                    for row in rows
                ),
                crop="title",
            )
            return
        for row, text in zip(rows, texts, strict=True):
            if text or "removed" not in row:
                self._print(heading(row), "bold")
                lines = (text or "").strip("\n").expandtabs(4).split("\n")
                self._console.out("\n".join(map(printable, lines)) + "\n")

    def concordance(self, rows: list[Occurrence], caption: str) -> None:
        if not rows:
            self._print(_("Not found."))
            return
        labels = max(cell_len(row["chapter"]) for row in rows)
        digits = len(str(max(row["line"] for row in rows)))
        room = self._width - labels - digits - max(cell_len(row["match"]) for row in rows) - 5
        side = min(max(room // 2, 0), 40)
        for row in rows:
            left = printable(row["left"])
            while cell_len(left) > side:
                left = left[1:]
            self._line(
                inert(f"{right(row['chapter'], labels)} {row['line']:>{digits}} ", QUIET),
                Text(f" {right(left, side)} "),
                inert(row["match"], f"bold {ACCENT}"),
                inert(f" {row['right']}"),
            )
        chapters = len({row["chapter"] for row in rows})
        found = _("count {count:,} · chapters {df:,}", count=len(rows), df=chapters)
        self._print(f"{found} · {caption}", QUIET)

    def trend(self, rows: list[Frequency], caption: str) -> None:
        series: dict[str, list[Frequency]] = defaultdict(list)
        for row in rows:
            series[row["term"]].append(row)
        lines: list[dict[str, Any]] = [
            {
                "term": term,
                "total": sum(row["count"] for row in counts),
                "first": next((row["chapter"] for row in counts if row["count"]), "-"),
            }
            for term, counts in series.items()
        ]
        taken = sum(
            max(cell_len(f"{line[name]} ") for line in [*lines, COLUMNS]) + 2 for name in lines[0]
        )
        width = max(self._width - taken - 2, 10)
        for line, counts in zip(lines, series.values(), strict=True):
            line["spark"] = Text(
                terminal.sparkline([row["count"] for row in counts], width), ACCENT
            )
        first, last = rows[0]["chapter"], rows[-1]["chapter"]
        gap = max(line["spark"].cell_len - cell_len(first + last), 1)
        self.rows(lines, caption, names={"spark": first + " " * gap + last}, crop="spark")

    def hits(self, rows: list[Hit]) -> None:
        if not rows:
            self._print(_("Not found."))
        for before, row in pairwise([*rows[:1], *rows]):
            if row["match"] != before["match"]:
                self._print(_("These have only parts of it:"), QUIET)
            title = "" if row["title"] == row["chapter"] else row["title"]
            score = Text(f"{row['rank']:>3} {row['score']:6.2f}  ", QUIET)
            self._line(score, inert(f"{row['chapter']}  ", ACCENT), inert(title, "bold"))
            self._line(Text(" " * score.cell_len), inert(row["snippet"]))

    def pairs(
        self, rows: Iterable[Pair], chapters: list[Chapter], caption: str, nearest: bool
    ) -> None:
        if not nearest:
            self.rows(rows, caption, crop="shared")
            return
        named = {chapter["chapter"]: chapter for chapter in chapters}
        for label, pairs in groupby(rows, key=lambda row: row["chapter"]):
            self._print(_("Nearest to {chapter}", chapter=heading(named[label])), "bold")
            self.rows(
                (
                    {"chapter": row["other"]}
                    | ({"title": named[row["other"]]["title"][:18]} if self._width >= 100 else {})
                    | {"similarity": row["similarity"], "shared": row["shared"]}
                    for row in pairs
                ),
                crop="shared",
            )
        self._print(caption, QUIET)

    def heat_map(self, table: FloatArray, chapters: list[Chapter]) -> None:
        labels = [printable(chapter["chapter"])[:8] for chapter in chapters]
        margin = max(map(cell_len, labels)) + 1
        rows, columns, lines = terminal.heat_map(table, max(min(self._width - margin - 2, 120), 1))
        indent = " " * (margin + 1)
        self._line(Text(indent + _axis([labels[chapter] for chapter in columns]), QUIET))
        for chapter, line in zip(rows, lines, strict=True):
            label = right(labels[chapter], margin - 1)
            self._line(Text(f"{label} │", QUIET), Text(line, ACCENT), Text("│", QUIET))
        self._print(
            indent + _("less alike {shades} more alike", shades=terminal.SHADES.strip()), QUIET
        )
        self._console.print()

    def contrast(self, rows: list[Contrast], sides: tuple[str, str], caption: str) -> None:
        widest = max((abs(row["g2"]) for row in rows), default=0) or 1
        ours = [row for row in rows if row["g2"] > 0]
        theirs = sorted((row for row in rows if row["g2"] < 0), key=lambda row: row["g2"])
        for side, found, style in zip(sides, (ours, theirs), (ACCENT, OTHER_SIDE), strict=True):
            self._print(_("More in {side}", side=side), f"bold {style}")
            self.rows(
                {
                    "term": row["term"],
                    "G²": row["g2"],
                    "": Text(terminal.bar(abs(row["g2"]) / widest, self._width // 8), style),
                    "count": f"{row['count']:>5} : {row['count_against']}",
                    "chapters": f"{row['df']:>3} : {row['df_against']}",
                }
                for row in found
            )
            self._console.print()
        self._print(
            f"{sides[0]} : {sides[1]} · {caption} · " + _("G² past ±10.83 is p < 0.001"), QUIET
        )


def _axis(labels: list[str]) -> str:
    """Given each column's label: every tenth, or in a small map as many as fit."""
    axis = ""
    for at, label in enumerate(labels):
        due = at % 10 == 0 if len(labels) > 30 else labels.index(label) == at
        if due and cell_len(axis) <= at <= len(labels) + 1 - cell_len(label):
            axis += " " * (at - cell_len(axis)) + label + " "
    return axis.rstrip()


def _marked(text: str, word: str) -> Text:
    marked = inert(text)
    marked.highlight_words([word], ACCENT)
    return marked


def _by_chapter(rows: list[Keyword]) -> dict[str, list[Keyword]]:
    return defaultdict(
        list, {label: list(found) for label, found in groupby(rows, key=lambda row: row["chapter"])}
    )
