"""A recurring string with its measures, and the words in which the rules speak of them."""

from typing import NamedTuple

# Shares of a string's uses.
ALWAYS, MOSTLY, OFTEN, THIRD, SOMETIMES, RARELY = 0.95, 0.75, 0.5, 1 / 3, 0.25, 0.15
# Shares of uses followed by 道 or 说: the first hints at a person, the second is proof of one.
SPEAKER, TALKATIVE = 0.03, 0.1
STRIKING_PMI = 7.5  # so far beyond chance that the uses need not cluster in one chapter


class Gram(NamedTuple):
    """A recurring string. Shares lie between 0 and 1."""

    text: str
    uses: int
    rest_uses: int  # of text[1:], anywhere
    peak: int  # uses in the chapter that has most
    pmi: float  # bits by which it beats chance, at its weakest joint
    heads: list[float]  # [k - 1]: the share that it takes of text[:k]'s uses in its own chapters
    tails: list[float]  # the same for text[k:]
    bond: float  # the greater of those two shares, at the weakest joint
    stuck: float  # share of its uses beside its commonest neighbour, on the worse side
    spoken: float  # share followed by 道 or 说 and speech
    counted: float  # share that follow a numeral
    opens: float  # share that open a clause, as a subject does
    begins: float  # share before which a word has plainly ended
    ends: float  # share after which one plainly begins
