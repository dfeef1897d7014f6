"""Work out what the cache lacks. A cached run never imports this, nor the libraries behind it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tfidf.corpus import Corpus, Effort
from tfidf.errors import TfidfError
from tfidf.index import Index
from tfidf.reading import folder_sections as layout
from tfidf.reading.decoding import decode
from tfidf.reading.noise import clean
from tfidf.reading.split import split
from tfidf.settings import Settings
from tfidf.terms.counting import count_terms
from tfidf.word_lists import misread_lists, read_lexicon
from tfidf.workers import workers


def build_split(corpus: Corpus) -> dict[str, Any]:
    encodings, sections = [], []
    for file in corpus.files:
        advice = "Save it as plain text in UTF-8, or name its encoding with --encoding."
        text, encoding = decode(file.read(), file.name, corpus.settings.encoding, advice)
        encodings.append(encoding)
        if corpus.is_folder:
            one_section = layout.library_file if corpus.is_library else layout.chapter_file
            sections.append(one_section(Path(file.name), text))
        elif text.strip():
            sections = split(text, corpus.settings.heading)
        else:
            raise TfidfError(f"{file.name} is empty. Give a file that has text in it.")
    if corpus.is_folder:
        sections = layout.in_a_folder(sections)
    return {"encodings": encodings, "sections": [tuple(section) for section in sections]}


def build_index(corpus: Corpus) -> dict[str, Any]:
    if corpus.is_library:
        return _build_library(corpus)
    lexicon = read_lexicon(corpus.word_lists)
    texts = _texts(corpus)
    effort = corpus.effort
    counts = count_terms(
        texts, corpus.settings, lexicon, processes=effort.processes, report=effort.progress
    )
    index = Index.of(len(texts), *counts)
    return {"index": index.to_plain(), "warnings": list(misread_lists(corpus.word_lists, texts))}


def _texts(corpus: Corpus) -> list[str]:
    """What is counted for each document: its title and its story."""
    documents, settings = corpus.documents, corpus.settings
    stories = [corpus.text(s.file)[s.story_start : s.end] for s in documents]
    if not settings.raw:
        title_page = corpus.text(0)[: documents[0].start]
        stories = clean(stories, title_page, unwrap=settings.segmenter != "whitespace")
    return [f"{s.title}\n{story}" for s, story in zip(documents, stories, strict=True)]


def _build_library(library: Corpus) -> dict[str, Any]:
    """Each book comes from its own cache, so only new and changed ones are segmented."""
    lists = {
        suffix: tuple(str(Path(file.name).absolute()) for file in files)
        for suffix, files in library.word_lists.items()
    }
    settings = replace(
        library.settings,
        dictionaries=lists[".dict"],
        aliases=lists[".aliases"],
        stopwords=lists[".stopwords"],
    )
    effort = library.effort
    paths = [Path(file.name) for file in library.files]
    with workers(processes=effort.processes and len(paths) > 2, report=effort.progress) as pool:
        books = pool.map(partial(_index_of, settings, effort.rebuild), paths)
    return {"index": Index.of_books(books).to_plain(), "warnings": []}


def _index_of(settings: Settings, rebuild: bool, path: Path) -> Index:
    return Corpus(path, settings, Effort(rebuild=rebuild)).index
