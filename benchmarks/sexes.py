"""The sex that the glossary states for a book's main people, against labels."""

from bench import Mark, judged
from books import labels

from tfidf import Book

TOP_PEOPLE = 30


def marks(path, known):
    sex_of = {name: sex for sex, names in known.items() for name in names.split()}
    found = []
    for row in Book(path).glossary(kind="person", top=TOP_PEOPLE):
        if "form of" in row["info"]:
            continue
        name = row["src"]
        stated = {"male", "female"}.intersection(row["info"].split(", "))
        found.append(Mark("Stated", name, bool(stated)))
        if stated:
            found += judged("Right", name, sex_of[name] in stated if name in sex_of else None)
    return {"tfidf": found}


def table(bench):
    return bench.table(marks, labels("sexes"), ["Stated", "Right", "Unjudged"])
