"""A chapter's top ten keywords, against verdicts on them."""

from bench import Mark, judged
from books import labels

from tfidf import Book

PLACES = 10
VERDICTS = ["ideal", "good", "neutral", "junk", "broken"]


def marks(terms, verdicts):
    """Each term is a list of its forms, and takes the best verdict that any of them has."""
    for forms in terms:
        verdict = next((kind for kind in VERDICTS if {*forms} & {*verdicts[kind]}), None)
        yield from judged("Good", forms[0], verdict and verdict in ("ideal", "good"))
        if verdict:
            yield Mark("Junk", forms[0], verdict in ("junk", "broken"))
    yield Mark("Good", "(empty)", False, PLACES - len(terms))
    for ideal in verdicts["ideal"]:
        yield Mark("Ideal found", ideal, any(ideal in forms for forms in terms))


def score(path, chapters):
    from jieba import analyse, setLogLevel  # slow to load

    setLogLevel("WARNING")
    book = Book(path)

    def ours(label, scoring=None):
        rows = book.keywords(label, top=PLACES, scoring=scoring)
        return [[row["term"], *book.aliases.get(row["term"], ())] for row in rows]

    def theirs(label, extract):
        (chapter,) = book.chapters(label, text=True)
        return [[term] for term in extract(chapter["text"], PLACES)]

    methods = {
        "tfidf": ours,
        "tfidf `--scoring tfidf`": lambda label: ours(label, "tfidf"),
        "jieba's `extract_tags`": lambda label: theirs(label, analyse.extract_tags),
        "jieba's `textrank`": lambda label: theirs(label, analyse.textrank),
    }
    return {
        method: [mark for label in chapters for mark in marks(terms(label), chapters[label])]
        for method, terms in methods.items()
    }


def table(bench):
    return bench.table(score, labels("keywords"), ["Ideal found", "Good", "Junk", "Unjudged"])
