"""Splits, against our labels and against EPUBs' own tables of contents."""

import html
import posixpath
import re
import zipfile
from collections import Counter
from itertools import pairwise
from urllib.parse import unquote
from xml.etree import ElementTree

import peers
from bench import Mark, decoded, out_of
from books import labels

from tfidf import Book

CHAPTER_SIZES = range(1_500, 40_001)  # Han characters, of an entry that is taken for a chapter
LEAST_ENTRIES = 4
OWN_PAGES = 0.8  # of the entries at a depth: with fewer, pages do not show where entries begin
AGREEMENT = 0.98
PROBE = 14  # characters, by which an entry is found in a section


def fault(sections, wanted):
    """The first way in which the sections differ from their label, or an empty string."""
    chapters = [section for section in sections if section["kind"] == "chapter"]
    if len(chapters) != wanted["chapters"]:
        return f"{len(chapters)} chapters, not {wanted['chapters']}"
    for nth, words in wanted["titles"].items():
        if words not in chapters[int(nth) - 1]["title"]:
            return f"chapter {nth} is not titled {words}"
    return ""


def score_labelled(path, wanted):
    text = "\n".join(read_epub(path)[0]) if zipfile.is_zipfile(path) else decoded(path)
    splits = {"tfidf": Book(path).chapters(), "A regular expression": peers.chapters(text)}
    faults = {method: fault(sections, wanted) for method, sections in splits.items()}
    return {method: [Mark("Right", why, not why)] for method, why in faults.items()}


def labelled(bench):
    return bench.table(score_labelled, labels("splits"), ["Right"], out_of)


def read_epub(path):
    """The text of each page, and a list for each depth of the contents of where entries begin.

    This shares no code with the product, whose reading it judges.
    """

    def beside(name, href):
        return posixpath.normpath(posixpath.join(name, "..", unquote(href.partition("#")[0])))

    with zipfile.ZipFile(path) as epub:
        opf = next(name for name in epub.namelist() if name.endswith(".opf"))
        package = ElementTree.fromstring(epub.read(opf))
        files = {i.get("id"): beside(opf, i.get("href")) for i in package.iterfind(".//{*}item")}
        spine = (files.get(ref.get("idref")) for ref in package.iterfind(".//{*}itemref"))
        pages = [page for page in spine if page in epub.namelist()]
        texts, depths = [_plain(epub.read(page)) for page in pages], []
        for ncx in [name for name in epub.namelist() if name.endswith(".ncx")][:1]:
            points = ElementTree.fromstring(epub.read(ncx)).findall("{*}navMap/{*}navPoint")
            while points:
                targets = (beside(ncx, point.find("{*}content").get("src")) for point in points)
                depths.append([pages.index(target) for target in targets if target in pages])
                points = [child for point in points for child in point.findall("{*}navPoint")]
    return texts, depths


def _plain(page):
    body = re.sub(r"(?s)<(head|rt|aside)\b.*?</\1>", "", page.decode(errors="replace"))
    return html.unescape(re.sub("(?s)<.*?>", "", re.sub(r"</(p|div|h\d|li)>|<br.*?>", "\n", body)))


def _han(text):
    return "".join(re.findall("[一-鿿]+", text))


def entries(pages, depths):
    """The Han characters of the entries that are as long as chapters, for each usable depth."""
    starts, pages = {len(pages)}, list(map(_han, pages))
    for targets in depths:
        if len(set(targets)) < OWN_PAGES * len(targets):
            return
        starts.update(targets)
        texts = ("".join(pages[start:end]) for start, end in pairwise(sorted(starts)))
        if len(chapters := [text for text in texts if len(text) in CHAPTER_SIZES]) >= LEAST_ENTRIES:
            yield chapters


def agreement(entries, sections):
    """Of the entries found, the share that lie in one section and have it to themselves.

    Zero if none is found. An entry is looked for by three probes, and one that several sections
    have says nothing.
    """

    def holders(entry):
        probes = (entry[at : at + PROBE] for at in (len(entry) * n // 10 for n in (1, 5, 9)))
        hits = ([n for n, text in enumerate(sections) if probe in text] for probe in probes)
        return {hit[0] for hit in hits if len(hit) == 1}

    held = [found for found in map(holders, entries) if found]
    claims = Counter(section for found in held for section in found)
    return sum([claims[section] for section in found] == [1] for found in held) / (len(held) or 1)


def score_contents(path, _):
    pages, depths = read_epub(path)
    text, wanted = "\n".join(pages), list(entries(pages, depths))

    def marks(sections):
        texts = [_han(section["text"]) for section in sections]
        share = max(agreement(chapters, texts) for chapters in wanted)
        return [Mark("Agree", f"{share:.0%}", share >= AGREEMENT)]

    return {
        "tfidf, given the EPUB": marks(Book(path).chapters(text=True)),
        "tfidf, given only its text": marks(Book.from_text(text).chapters(text=True)),
        "A regular expression": marks(peers.chapters(text)),
    }


def contents(bench):
    return bench.table(score_contents, dict.fromkeys(labels("contents")), ["Agree"], out_of)
