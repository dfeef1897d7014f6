"""Names and arcs as a person reads them, in a terminal of any width."""

from rich.cells import cell_len
from rich.text import Text

from tfidf.analysis.rows import Arc, Chapter, Edge, Name
from tfidf.messages import _
from tfidf.output import terminal
from tfidf.output.formats import KIND, KINDS, printable
from tfidf.output.terminal import ACCENT, QUIET, Terminal, fill, heading, inert, right
from tfidf.settings import NameKind

COMPANIONS = 8
LABEL = 8  # cells before the value of a field
WIDEST_NAME = 24  # cells, with its aliases

MainNames = dict[NameKind, list[str]]


class StoryViews(Terminal):
    def main_names(self, names: MainNames) -> None:
        """A line for each kind that has any."""
        for kind, own in names.items():
            self._field(KINDS[kind], own, lines=1)

    def names(
        self,
        rows: list[Name],
        timelines: dict[str, list[int]],
        chapters: list[Chapter],
        caption: str,
    ) -> None:
        if not rows:
            self._print(_("No names were found."))
        cells = {
            row["name"]: inert(row["name"]) + inert(" ".join(["", *row["aliases"]]), QUIET)
            for row in rows
        }
        name_width = min(
            max((cell.cell_len for cell in cells.values()), default=0),
            WIDEST_NAME,
            self._width // 3,
        )
        name_width = max(name_width, *(cell_len(row["name"]) for row in rows), 6) if rows else 0
        count_width = max((len(f"{row['count']:,}") for row in rows), default=0)
        width = min(max(self._width - name_width - count_width - 4, 8), len(chapters))
        for kind, title in KINDS.items():
            if not (own := [row for row in rows if row["kind"] == kind]):
                continue
            head = inert(title, "bold")
            head.align("left", name_width + count_width + 3)
            self._line(head, inert(_axis(chapters, width), QUIET))
            for row in own:
                cells[row["name"]].truncate(name_width, overflow="ellipsis", pad=True)
                spark = Text(terminal.sparkline(timelines[row["name"]], width), ACCENT)
                self._line(cells[row["name"]], Text(f" {row['count']:>{count_width},}  "), spark)
            self._print("")
        self._print(caption, QUIET)

    def card(
        self, row: Name, timeline: list[int], edges: list[Edge], chapters: list[Chapter]
    ) -> None:
        """One name's aliases, first chapter, companions, timeline and introduction."""
        uses = _("count {count:,} · chapters {df:,}", count=row["count"], df=row["df"])
        self._line(
            inert(row["name"], f"bold {ACCENT}"), Text(f"  {KIND[row['kind']]} · {uses}", QUIET)
        )
        first = next(chapter for chapter in chapters if chapter["chapter"] == row["first"])
        others = [e["target"] if e["source"] == row["name"] else e["source"] for e in edges]
        self._field(_("Also"), row["aliases"])
        self._field(_("First"), [heading(first)])
        self._field(_("With"), others[:COMPANIONS])
        width = min(self._width - LABEL, len(chapters))
        self._line(Text(" " * LABEL + terminal.sparkline(timeline, width), ACCENT))
        self._line(inert(" " * LABEL + _axis(chapters, width), QUIET))
        elsewhere = row["context_chapter"] != row["first"]
        self._print(row["context"] + elsewhere * f"  ({row['context_chapter']})")
        self._print("")

    def network(self, rows: list[Edge], caption: str) -> None:
        if not rows:
            self._print(_("No two people share a paragraph."))
        width = self._width // 4
        bars = (
            {k: v for k, v in row.items() if k != "type"}
            | {"": Text(terminal.bar(row["weight"] / rows[0]["weight"], width), ACCENT)}
            for row in rows
        )
        self.rows(bars, caption, crop="")

    def arcs(self, rows: list[Arc], caption: str) -> None:
        spans = [
            row["first"] if row["chapters"] == 1 else f"{row['first']}-{row['last']}"
            for row in rows
        ]
        indent = min(max(map(cell_len, spans)), self._width // 4) + 2
        for row, span in zip(rows, spans, strict=True):
            lead = inert(right(span, indent - 2) + "  ", ACCENT)
            if lead.cell_len > indent:
                self._line(lead)
                lead = Text(" " * indent)
            self._line(lead, inert(fill(row["keywords"], self._width - indent)[0], "bold"))
            if row["names"]:
                self._line(inert(" " * indent + fill(row["names"], self._width - indent)[0], QUIET))
        self._print(caption, QUIET)

    def _field(self, label: str, words: list[str], lines: int | None = None) -> None:
        """A label and its words, unless there are none."""
        lead = Text(label, QUIET)
        lead.align("left", LABEL)
        for line in fill(list(map(printable, words)), self._width - LABEL)[:lines] if words else ():
            self._line(lead, Text(line))
            lead = Text(" " * LABEL)


def _axis(chapters: list[Chapter], width: int) -> str:
    """The first and last label, at the two ends of a sparkline."""
    first, last = chapters[0]["chapter"], chapters[-1]["chapter"]
    return first if first == last else first + " " * max(width - cell_len(first + last), 1) + last
