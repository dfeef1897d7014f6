"""Turn a book's names into the rows that translation tools import, one for each printed form."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence

from tfidf.analysis.names import MIN_MAIN_NAME_CONFIDENCE
from tfidf.analysis.pinyin import ChineseNames, NameShape, spell
from tfidf.analysis.rows import GlossaryEntry, Name
from tfidf.analysis.sex import count_pronouns, sure_sex
from tfidf.terms.lexicon import FEMALE, MALE, UNKNOWN_SEX
from tfidf.terms.user_lists import WordMatcher
from tfidf.text.paragraphs import Passage
from tfidf.text.script import fold, fold_each

# Characters. A tool that replaces strings would find a shorter form inside ordinary words.
MIN_GLOSSARY_FORM_LENGTH = 2

_SEX_NOTES = {MALE: "male", FEMALE: "female", UNKNOWN_SEX: ""}


def glossary_names(names: Iterable[Name], top: int, doubtful: bool) -> list[Name]:
    """Return the first `top` names of each kind, or all for 0. Only `doubtful` keeps the unsure."""
    kept = []
    kind_counts = Counter[str]()
    for name in names:
        is_long = any(len(form) >= MIN_GLOSSARY_FORM_LENGTH for form in _forms(name))
        if is_long and (doubtful or name["confidence"] >= MIN_MAIN_NAME_CONFIDENCE):
            kind_counts[name["kind"]] += 1
            if not top or kind_counts[name["kind"]] <= top:
                kept.append(name)
    return kept


def glossary_entries(
    names: Iterable[Name],
    all_names: Collection[Name],
    passages: Sequence[Passage],
    labels: Container[str],
) -> list[GlossaryEntry]:
    """Return a row for each form of these names that the passages with these labels print.

    The spelling and the sex are judged by all the passages and `all_names`. The longest forms
    come first, so that a tool which replaces in order meets 林黛玉 before 黛玉.
    """
    text = "\n".join(passage.folded for passage in passages)
    selected_text = "\n".join(passage.text for passage in passages if passage.label in labels)
    people = {
        name["name"]: fold_each(_forms(name)) for name in all_names if name["kind"] == "person"
    }
    owners = {form: name for name, forms in people.items() for form in forms}
    starts: dict[str, list[int]] = {form: [] for form in owners}
    mentions = []
    for start, end in WordMatcher(owners).spans(text):
        starts[text[start:end]].append(start)
        mentions.append((start, owners[text[start:end]]))
    sure_names = glossary_names(all_names, top=0, doubtful=False)
    sure_people = [people[name["name"]] for name in sure_names if name["kind"] == "person"]
    chinese_names = ChineseNames(text, sure_people, starts)
    pronouns = count_pronouns(text, mentions)

    entries = []
    for name in names:
        shapes: dict[str, NameShape] = {}
        sex = UNKNOWN_SEX
        if keys := people.get(name["name"]):
            shapes = chinese_names.shapes(keys) if keys in sure_people else {}
            sex = sure_sex(keys, pronouns[name["name"]])
        for form in _forms(name):
            if len(form) >= MIN_GLOSSARY_FORM_LENGTH and form in selected_text:
                shape = shapes.get(fold(form))
                dst = spell(fold(form), shape) if shape else ""
                entries.append(GlossaryEntry(src=form, dst=dst, info=_info(form, name, sex, shape)))
    return sorted(entries, key=lambda entry: -len(entry["src"]))


def _forms(name: Name) -> list[str]:
    """Return a name and its other forms, as the book prints them."""
    return [name["name"], *name["aliases"]]


def _info(form: str, name: Name, sex: int, shape: NameShape | None) -> str:
    """Return the note on one form. Its count and chapter are the name's, in all its forms."""
    parts = [
        name["kind"],
        _SEX_NOTES[sex],
        shape,
        f"form of {name['name']}" if form != name["name"] else "",
        f"from chapter {name['first']}",
        f"count {name['count']}",
    ]
    return ", ".join(filter(None, parts))
