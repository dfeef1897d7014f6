"""Make the cast that is cached: each name's introduction, and where each person appears."""

from itertools import pairwise

import numpy as np

from tfidf.arrays import Int32s
from tfidf.chapters.section import Section
from tfidf.names.address import address
from tfidf.names.cast import Cast, Name
from tfidf.names.introductions import USES_TRIED, introduction
from tfidf.settings import NameKind
from tfidf.terms.cutting import Cut
from tfidf.terms.occurrences import Uses
from tfidf.text.script import plane_points

Forms = dict[str, tuple[str, ...]]  # by a name's key, some forms as the book prints them

PARAGRAPH = 1000  # characters: a longer line is many paragraphs, or all its names would meet


def cast_of(
    cut: Cut,
    uses: Uses,
    sections: list[Section],
    kind_of: dict[str, NameKind],
    confidence_of: dict[str, float],
    joined: Forms,
    missed: Forms,
) -> Cast:
    terms = [term for term, key in enumerate(uses.keys) if key in kind_of]
    number = np.full(len(uses.keys), -1, np.int32)
    number[terms] = np.arange(len(terms))
    order = np.flatnonzero((name_of := number[uses.terms]) >= 0)
    order = order[np.argsort(name_of[order], kind="stable")]
    name_of, starts, ends = name_of[order], uses.starts[order], uses.ends[order]
    documents, points, names = cut.documents_at(starts), cut.points, []

    # Uses in a chapter, which no preface is, are tried: the name's own, then its other forms'.
    keys = [uses.keys[term] for term in terms]
    outer = plane_points("".join(key[0] + key[-1] for key in keys)).reshape(-1, 2)
    shapes = np.column_stack([[*map(len, keys)], outer])
    used = np.column_stack([ends - starts, points[starts], points[ends - 1]])
    in_full = (used == shapes[name_of]).all(axis=1)
    in_story = np.array([section.kind == "chapter" for section in sections])[documents]
    bounds = np.searchsorted(name_of, np.arange(len(terms) + 1)).tolist()
    for term, key, (first, last) in zip(terms, keys, pairwise(bounds), strict=True):
        own = first + np.flatnonzero(in_story[first:last] == in_story[first:last].max())
        tried = np.concatenate([own[in_full[own]][:USES_TRIED], own[~in_full[own]][:USES_TRIED]])
        spans = zip(starts[tried].tolist(), ends[tried].tolist(), strict=True)
        best, sentence = introduction(cut.printed, cut.text, spans)
        forms, source = (joined.get(key, ()), missed.get(key, ())), int(documents[tried[best]])
        kind = kind_of[key], confidence_of[key]
        read = address(key) if kind_of[key] == "person" else None
        stem = read.stem if read and not read.kin else ""
        names.append(Name(term, int(documents[first]), *kind, *forms, stem, sentence, source))

    paragraphs = _paragraphs(np.flatnonzero(points == ord("\n")).astype(np.int32), starts)
    is_new = (np.diff(paragraphs, prepend=-1) != 0) | (np.diff(name_of, prepend=-1) != 0)
    kept = is_new & np.array([name.kind == "person" for name in names], bool)[name_of]
    return Cast(names, name_of[kept], paragraphs[kept], documents[kept])


def _paragraphs(line_feeds: Int32s, offsets: Int32s) -> Int32s:
    """Where the paragraph of each offset begins."""
    line_starts = np.insert(line_feeds + 1, 0, 0)[line_feeds.searchsorted(offsets)]
    paragraphs: Int32s = offsets - (offsets - line_starts) % PARAGRAPH
    return paragraphs
