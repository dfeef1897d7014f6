"""Count all the forms of each person's name as one term, and build the cast that is cached.

Our own joins come from `alias_linking`. The user's aliases and other lists are applied here, and
overrule them. Forms and names are known by their terms' keys, unless they are called spellings.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tfidf.arrays import BoolArray, Int32Array
from tfidf.chapters.section import Section
from tfidf.names.address import aligned_starts, parse_address
from tfidf.names.alias_candidates import BookTerms
from tfidf.names.alias_linking import link_aliases
from tfidf.names.entities import MAX_INTRODUCTION_TRIES, Cast, Entity, choose_introduction
from tfidf.names.mentions import Mentions
from tfidf.settings import NameKind, Settings
from tfidf.terms.cutting import SegmentedText
from tfidf.terms.occurrences import Occurrences
from tfidf.terms.user_lists import UserLists, WordMatcher
from tfidf.text.quotations import BLANK, blanked
from tfidf.text.script import fold

# Characters: a longer line counts as several paragraphs, or all its people would appear together.
MAX_CAST_PARAGRAPH_LENGTH = 1000
# Characters: a user's alias of this length is surely meant, even where it cuts across our words.
MIN_CROSS_WORD_ALIAS_LENGTH = 3
CONFIDENCE_DECIMALS = 3

FormStarts = dict[str, Int32Array]  # for each form, the offsets at which it occurs
SpellingsByName = dict[str, tuple[str, ...]]  # for each name, some forms as the book prints them


class _NameFacts(NamedTuple):
    """What has been decided about each name."""

    kinds: dict[str, NameKind]
    confidences: dict[str, float]
    aliases: SpellingsByName
    near_misses: SpellingsByName


class _NameOccurrences(NamedTuple):
    """Every occurrence of a name, sorted by name and then by offset. Each array is indexed so."""

    name_ids: Int32Array  # an index into the cast's names
    starts: Int32Array
    ends: Int32Array
    documents: Int32Array
    is_alias: BoolArray  # the book has another form here, and not the name itself


def resolve_names(
    segmented: SegmentedText,
    occurrences: Occurrences,
    user: UserLists,
    settings: Settings,
    documents: list[Section],
) -> tuple[Occurrences, Cast]:
    """Return the occurrences with each name's forms counted as one term, and the book's names.

    1. Link the forms of each person's and place's name, if the settings allow it.
    2. Add the occurrences that are not terms yet: linked forms that the segmenter split, such as
       方/先生, and the user's aliases.
    3. Choose the name that each form counts as. The user's aliases overrule our links.
    4. Decide each name's kind and confidence, and list its aliases and near misses.
    5. Count each form as its name.
    6. Build the cast: each name's introduction, and the paragraphs in which each person appears.
    """
    form_kinds = _without_ordinary_words({**segmented.kinds, **user.kinds}, user)
    people: list[FormStarts] = []
    places: list[FormStarts] = []
    near_misses: list[tuple[str, str]] = []
    if settings.links_aliases and form_kinds:
        people, places, near_misses = _link_forms(segmented, occurrences, user, form_kinds)

    linked = {form: starts for forms in people + places for form, starts in forms.items()}
    split_forms = {
        form: linked[form] for form in sorted(linked) if form not in occurrences.id_of_key
    }
    user_forms = _find_user_aliases(segmented, user, linked)
    occurrences = occurrences.with_occurrences(split_forms, segmented.printed)
    occurrences = occurrences.with_occurrences(user_forms, segmented.printed)

    name_of = _choose_names(people + places, user)
    counts = occurrences.counts()
    ranked_forms = sorted(name_of.keys() & counts.keys(), key=lambda form: (-counts[form], form))
    # The user's names are shown as typed even if the book lacks them, but not under --until.
    typed_names: dict[str, str] = {}
    if settings.until is None:
        typed_names = {fold(name): name for name in user.aliases.values()}
    name_of = _replace_hidden_names(name_of, ranked_forms, counts.keys() | typed_names)

    form_kinds |= {form: "person" for forms in people for form in forms}
    kinds = _name_kinds(form_kinds, name_of, ranked_forms, user)
    facts = _NameFacts(
        kinds=kinds,
        confidences=_confidences(segmented, user, kinds, name_of),
        aliases=_group_by_name(
            (name_of[form], occurrences.spelling_of(form))
            for form in ranked_forms
            if name_of[form] != form
        ),
        near_misses=_undecided_near_misses(near_misses, name_of, occurrences, user),
    )

    # This is by occurrence, and merging does not reorder those.
    is_alias = occurrences.is_among(form for form, name in name_of.items() if form != name)
    occurrences = occurrences.with_aliases_merged(name_of, typed_names)
    return occurrences, _build_cast(segmented, occurrences, is_alias, documents, facts)


def _without_ordinary_words(kinds: dict[str, NameKind], user: UserLists) -> dict[str, NameKind]:
    """Return the kinds of all but the words that the user tagged as no names."""
    return {word: kind for word, kind in kinds.items() if word not in user.ordinary}


def _link_forms(
    segmented: SegmentedText, occurrences: Occurrences, user: UserLists, kinds: dict[str, NameKind]
) -> tuple[list[FormStarts], list[FormStarts], list[tuple[str, str]]]:
    """Return the people and the places that have several forms, and the near misses."""
    terms = BookTerms.from_occurrences(
        segmented.text, occurrences, kinds, segmented.person_probabilities
    )
    links = link_aliases(terms, occurrences, segmented)
    people = _allowed_forms(links.people, "person", user)
    places = _allowed_forms(links.places, "place", user)
    return people, places, links.near_misses


def _allowed_forms(names: list[Mentions], kind: NameKind, user: UserLists) -> list[FormStarts]:
    """Return the forms of each name that the user's lists let us join, if there are several.

    They rule out a stop word, a word with a frequency of 0, and one tagged as another kind or as
    no name.
    """
    groups = []
    for name in names:
        forms = {
            form: starts
            for form, starts in name.forms.items()
            if form not in user.stopwords
            and form not in user.removed
            and form not in user.ordinary
            and user.kinds.get(form, kind) == kind
        }
        if len(forms) > 1:
            groups.append(forms)
    return groups


def _find_user_aliases(
    segmented: SegmentedText, user: UserLists, linked_forms: Collection[str]
) -> FormStarts:
    """Return where the book has each form in the user's aliases, however the segmenter cut it.

    A form inside one longer word does not count, as with 行者 in 旅行者. The `linked_forms` are
    left out, since their occurrences are known. So are all the forms of a name that is a stop word.
    """
    forms = {form for form, name in user.aliases.items() if fold(name) not in user.stopwords}
    if not forms.difference(linked_forms):
        return {}
    text = fold(segmented.text)
    starts_of = defaultdict(list)
    for start, end in WordMatcher(forms).spans(text):
        starts_of[text[start:end]].append(start)

    aligned_starts_of = {}
    for form, starts in starts_of.items():
        if form in linked_forms:
            continue
        aligned = aligned_starts(
            segmented.tokens,
            np.array(starts, np.int32),
            len(form),
            may_cross_words=len(form) >= MIN_CROSS_WORD_ALIAS_LENGTH,
        )
        if len(aligned) > 0:
            aligned_starts_of[form] = aligned
    return aligned_starts_of


def _choose_names(groups: list[FormStarts], user: UserLists) -> dict[str, str]:
    """Return the name that each form counts as, for the forms that count as another.

    A form in the user's aliases counts as the user says, and one alone on its line as itself. A
    person's other forms follow our name for the person, which is the first form, except that:

    - if the user has not listed our name, but has put just one of the forms at the head of a line
      of aliases, they follow that form;
    - if the user has put our name alone on a line, they are not joined at all.
    """
    name_of = {form: fold(name) for form, name in user.aliases.items()}
    names_with_aliases = {name for form, name in name_of.items() if form != name}
    for forms in groups:
        name = next(iter(forms))
        user_names = names_with_aliases.intersection(forms)
        if name not in user.aliases and len(user_names) == 1:
            (name,) = user_names
        is_alone_on_line = name in user.aliases and name_of[name] not in names_with_aliases
        if not is_alone_on_line:
            final_name = name_of.get(name, name)
            name_of |= {form: final_name for form in forms if form not in user.aliases}
    return {form: name for form, name in name_of.items() if form != name}


def _replace_hidden_names(
    name_of: dict[str, str], ranked_forms: list[str], showable: set[str]
) -> dict[str, str]:
    """Return `name_of` with each name that is not `showable` replaced by its most used form.

    Under --until, a name that the book has not printed yet must not be shown. `ranked_forms` are
    the forms that occur, the most used first. A form that replaces a name maps to itself.
    """
    replacement_of: dict[str, str] = {}
    for form in ranked_forms:
        if name_of[form] not in showable:
            replacement_of.setdefault(name_of[form], form)
    return {form: replacement_of.get(name, name) for form, name in name_of.items()}


def _name_kinds(
    form_kinds: dict[str, NameKind],
    name_of: dict[str, str],
    ranked_forms: list[str],
    user: UserLists,
) -> dict[str, NameKind]:
    """Return `form_kinds` with the kinds of the joined names added or corrected.

    A name has the kind with which the user tagged any of its forms. Otherwise it keeps its own
    kind. If it has none, it takes that of its most used form that has one. A name that the user
    tagged as an ordinary word has none.
    """
    kinds = dict(form_kinds)
    for form in ranked_forms:
        if form in form_kinds:
            kinds.setdefault(name_of[form], form_kinds[form])
    for form, kind in user.kinds.items():
        kinds[name_of.get(form, form)] = kind
    return _without_ordinary_words(kinds, user)


def _confidences(
    segmented: SegmentedText, user: UserLists, kinds: dict[str, NameKind], name_of: dict[str, str]
) -> dict[str, float]:
    """Return the probability of each name's kind, which is that of its surest form.

    A form that the user tagged in a dictionary has 1.
    """
    confidences = dict.fromkeys(kinds, 0.0)
    for form in kinds.keys() | name_of.keys():
        name = name_of.get(form, form)
        if name not in kinds:
            continue
        if form in user.kinds:
            probability = 1.0
        elif kinds[name] == "person":
            probability = segmented.person_probabilities.get(form, 0)
        elif segmented.kinds.get(form) == kinds[name]:
            probability = segmented.confidences[form]
        else:
            continue
        confidences[name] = max(confidences[name], round(probability, CONFIDENCE_DECIMALS))
    return confidences


def _group_by_name(pairs: Iterable[tuple[str, str]]) -> SpellingsByName:
    """Return the distinct spellings of each name, from (name, spelling) pairs, in order."""
    spellings_of = defaultdict(list)
    for name, spelling in dict.fromkeys(pairs):
        spellings_of[name].append(spelling)
    return {name: tuple(spellings) for name, spellings in spellings_of.items()}


def _undecided_near_misses(
    near_misses: list[tuple[str, str]],
    name_of: dict[str, str],
    occurrences: Occurrences,
    user: UserLists,
) -> SpellingsByName:
    """Return each name's near misses, without the forms whose owner is already decided.

    A form is decided if it counts as some name, or if the user has put it alone on a line.
    """
    alone_on_line = user.aliases.keys() - name_of.values()
    decided = name_of.keys() | alone_on_line
    pairs = []
    for form, suggested_name in near_misses:
        name = name_of.get(suggested_name, suggested_name)
        if form not in decided and form != name:
            pairs.append((name, occurrences.spelling_of(form)))
    return _group_by_name(pairs)


def _build_cast(
    segmented: SegmentedText,
    occurrences: Occurrences,
    is_alias: BoolArray,
    sections: list[Section],
    facts: _NameFacts,
) -> Cast:
    """Return an entity for each term that has a kind, and the paragraphs that name each person.

    `is_alias` says, by occurrence, whether the book has another form there than the term itself.
    """
    terms = [term for term, key in enumerate(occurrences.keys) if key in facts.kinds]
    names = [occurrences.keys[term] for term in terms]
    mentions = _occurrences_of_names(segmented, occurrences, is_alias, terms)
    first_mentions = np.searchsorted(mentions.name_ids, np.arange(len(names)))
    first_documents = mentions.documents[first_mentions].tolist()
    introductions = _introductions(segmented, sections, names, mentions)

    entities = []
    for term, name, first_document, (sentence, sentence_document) in zip(
        terms, names, first_documents, introductions, strict=True
    ):
        kind = facts.kinds[name]
        address = parse_address(name) if kind == "person" else None
        entity = Entity(
            term=term,
            first_document=first_document,
            kind=kind,
            confidence=facts.confidences[name],
            aliases=facts.aliases.get(name, ()),
            near_misses=facts.near_misses.get(name, ()),
            address_stem=address.stem if address and not address.is_kin else "",
            introduction=sentence,
            introduction_document=sentence_document,
        )
        entities.append(entity)

    # Keep each person's first mention in each paragraph. These are indexed by mention.
    paragraphs = _paragraph_starts(segmented, mentions.starts)
    is_new_paragraph = np.diff(paragraphs, prepend=-1) != 0
    is_new_name = np.diff(mentions.name_ids, prepend=-1) != 0
    is_person = np.array([entity.kind == "person" for entity in entities], bool)[mentions.name_ids]
    is_kept = is_person & (is_new_paragraph | is_new_name)
    return Cast(
        entities=entities,
        entity_ids=mentions.name_ids[is_kept],
        paragraph_starts=paragraphs[is_kept],
        documents=mentions.documents[is_kept],
    )


def _occurrences_of_names(
    segmented: SegmentedText, occurrences: Occurrences, is_alias: BoolArray, terms: list[int]
) -> _NameOccurrences:
    """Return the occurrences of these terms. A term's place in the list is its name id."""
    name_id_of_term = np.full(len(occurrences.keys), -1, np.int32)
    name_id_of_term[terms] = np.arange(len(terms))
    name_ids = name_id_of_term[occurrences.term_ids]  # indexed by occurrence; -1 if it is no name
    chosen = np.flatnonzero(name_ids >= 0)
    chosen = chosen[np.argsort(name_ids[chosen], kind="stable")]
    starts = occurrences.starts[chosen]
    return _NameOccurrences(
        name_ids=name_ids[chosen],
        starts=starts,
        ends=occurrences.ends[chosen],
        documents=segmented.documents_at(starts),
        is_alias=is_alias[chosen],
    )


def _introductions(
    segmented: SegmentedText, sections: list[Section], names: list[str], mentions: _NameOccurrences
) -> Iterator[tuple[str, int]]:
    """Yield, for each name, the sentence that best introduces it and that sentence's document.

    The first few mentions of the name itself are tried, and then the first few of its other forms.
    A preface or other extra is used only if no chapter has the name. A name that is only in titles
    and notes gets an empty sentence.
    """
    story = _quotable_text(segmented)
    is_in_story = np.array([story[start] != BLANK for start in mentions.starts.tolist()], bool)
    is_chapter = np.array([section.kind == "chapter" for section in sections])  # by document
    is_in_chapter = is_chapter[mentions.documents] & is_in_story  # by mention
    name_bounds = np.searchsorted(mentions.name_ids, np.arange(len(names) + 1)).tolist()
    for first, end in pairwise(name_bounds):
        eligible = first + np.flatnonzero(is_in_chapter[first:end])
        if len(eligible) == 0:
            eligible = first + np.flatnonzero(is_in_story[first:end])
        if len(eligible) == 0:
            yield "", int(mentions.documents[first])
            continue
        of_name = eligible[~mentions.is_alias[eligible]]
        of_aliases = eligible[mentions.is_alias[eligible]]
        tried = np.concatenate(
            [of_name[:MAX_INTRODUCTION_TRIES], of_aliases[:MAX_INTRODUCTION_TRIES]]
        )
        spans = zip(mentions.starts[tried].tolist(), mentions.ends[tried].tolist(), strict=True)
        best, sentence = choose_introduction(story, segmented.text, spans)
        yield sentence, int(mentions.documents[tried[best]])


def _quotable_text(segmented: SegmentedText) -> str:
    """Return the printed text with each document's title, its first line, and its note blanked."""
    stories = []
    bounds = pairwise([0, *segmented.document_ends.tolist()])
    for (start, end), note in zip(bounds, segmented.notes, strict=True):
        document = segmented.printed[start:end]
        stories.append(blanked(document, max(document.find("\n"), 0), note))
    return "".join(stories)


def _paragraph_starts(segmented: SegmentedText, offsets: Int32Array) -> Int32Array:
    """Return where the paragraph of each offset begins.

    A paragraph is a line, or each MAX_CAST_PARAGRAPH_LENGTH characters of a longer line.
    """
    line_feeds = np.flatnonzero(segmented.code_points == ord("\n")).astype(np.int32)
    line_starts = np.insert(line_feeds + 1, 0, 0)  # indexed by line
    offsets_in_line = offsets - line_starts[line_feeds.searchsorted(offsets)]
    paragraph_starts: Int32Array = offsets - offsets_in_line % MAX_CAST_PARAGRAPH_LENGTH
    return paragraph_starts
