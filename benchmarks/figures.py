"""Print the tables of docs/measurements.md, from the books that a folder has.

python benchmarks/figures.py BOOKS                  all but ablation and the timings
python benchmarks/figures.py BOOKS people -v        one part, with its wrong answers
python benchmarks/figures.py BOOKS all --lists LISTS --write
"""

import argparse
import os
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import ablation
import arcs
import cast
import keywords
import kinds
import sexes
import speed
import splits
import words
from bench import Bench
from books import HERE, Shelf

PAGE = HERE.parent / "docs" / "measurements.md"
PARTS = {
    "splits": splits.labelled,
    "contents": splits.contents,
    "keywords": keywords.table,
    "kinds": kinds.table,
    "wrong-rows": kinds.wrong_rows,
    "people": cast.people,
    "things": cast.things,
    "cast": cast.whole_cast,
    "sexes": sexes.table,
    "episodes": arcs.episodes,
    "volumes": arcs.volumes,
    "words": words.table,
    "few-chapters": words.few_chapters,
    "ablation": ablation.table,
    "speed": speed.table,
    "formats": speed.formats,
    "strings": speed.strings,
}
SLOW = {"ablation", "speed", "formats", "strings"}
NEED_LISTS = {"cast", "words"}


def markdown(rows):
    header, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *body])


def with_table(page, part, rows):
    """The page, with these rows in place of the table under `<!-- part -->`."""
    mark = f"<!-- {part} -->\n"
    before, after = page.split(mark)
    return before + mark + markdown(rows) + re.sub(r"\A(\|.*\n)*", "", after)


def run(part, bench, write):
    """Print a part's table, and what it lacked. A table that lacks anything is not written."""
    print(f"## {part}\n", flush=True)
    if part in NEED_LISTS and not bench.lists:
        print("Lacked: the folder of lists (--lists)\n")
        return False
    bench.shelf.lacked.clear()
    rows = PARTS[part](bench)
    if rows[1:]:
        print(markdown(rows), flush=True)
    if bench.shelf.lacked:
        print("Lacked:", "; ".join(sorted(bench.shelf.lacked)), end="\n\n")
    whole = bool(rows[1:]) and not bench.shelf.lacked
    if write and whole:
        PAGE.write_text(with_table(PAGE.read_text("utf-8"), part, rows), "utf-8", newline="\n")
    return whole


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("books", type=Path, metavar="BOOKS", help="searched for the files that books.json lists")
    add("parts", nargs="*", metavar="PART", help=f"all, or any of: {', '.join(PARTS)}")
    add("--lists", type=Path, help="the folder of other people's lists of names")
    add("--write", action="store_true", help="put the tables into docs/measurements.md")
    add("--jobs", type=int, help="how many books to measure at once; by default, one for each core")
    add("-v", "--verbose", action="store_true", help="show wrong, missed and unjudged answers")
    given = parser.parse_intermixed_args()
    if unknown := {*given.parts} - {*PARTS, "all"}:
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for folder in filter(None, [given.books, given.lists]):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    parts = PARTS if "all" in given.parts else given.parts or [p for p in PARTS if p not in SLOW]
    with tempfile.TemporaryDirectory() as cache:
        os.environ["TFIDF_CACHE_DIR"] = cache
        with ProcessPoolExecutor(given.jobs) as pool:
            bench = Bench(Shelf(given.books), given.lists, given.verbose, pool.map)
            partial = [part for part in parts if not run(part, bench, given.write)]
    if given.write and partial:
        sys.exit(f"Not written, for lack of books or lists: {', '.join(partial)}")


if __name__ == "__main__":
    main()
