"""Hold a form's vote among the people whom it may name, and judge whether it is won."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tfidf.names.mentions import MAX_SCENE_DISTANCE, Mentions

# Characters added to each distance in a vote, so that all candidates within it are about as near.
VOTE_DISTANCE_SMOOTHING = 100
# Who wins. `Vote` defines the vote share and the support.
MIN_WINNING_VOTE_SHARE = 0.75
MIN_ADDRESS_SUPPORT = 0.6
MIN_SHORT_NAME_SUPPORT = 0.15  # lower, since a short name is also used of someone who is away
# A full name's count over a short form's. A rarer full name must show that the form is its own.
MIN_FULL_TO_SHORT_RATIO = 0.25
MAX_SAME_SENTENCE_RATE = 0.12  # per mention of the rarer one: with more, they are two people
MIN_SHARE_IN_SAME_SCENES = 0.33  # for two names that are nearly the same string
HALF_OF_MENTIONS = 0.5  # the share that the weaker tests ask for
MIN_NEAR_MISS_VOTE_SHARE = 0.5
MAX_NAMESAKE_SENTENCE_RATE = 0.03  # per mention of the rarer name


class Vote(NamedTuple):
    """The result of a form's vote among the people whom it may name."""

    form: Mentions
    winner: Mentions
    vote_share: float  # the winner's votes, over all the votes cast
    # The winner's votes, over the form's sampled mentions, whether they voted or not. One is added
    # to the divisor for each candidate, so that a few mentions prove little.
    support: float


WinRule = Callable[[Vote], bool]  # whether a vote is clear enough for a join


def meet(one: Mentions, other: Mentions, max_rate: float = MAX_SAME_SENTENCE_RATE) -> bool:
    """Return whether two names share a sentence too often to be one person's."""
    rarer, commoner = sorted((one, other), key=lambda mentions: mentions.count)
    return rarer.same_sentence_rate(commoner) > max_rate


def hold_vote(form: Mentions, rivals: list[Mentions]) -> Vote:
    """Return which of the rivals the form's mentions are nearest to, and how clearly.

    Each sampled mention has one vote. It divides that among the rivals in its scene, and the nearer
    get more. A mention with no rival in its scene does not vote.
    """
    # These three have a row for each rival, and a column for each sampled mention.
    distances = np.array([form.distances_to(rival) for rival in rivals])
    weights = np.where(distances < MAX_SCENE_DISTANCE, 1 / (distances + VOTE_DISTANCE_SMOOTHING), 0)
    ballots = weights / weights.sum(axis=0).clip(min=1e-12)  # never divide by zero

    votes = ballots.sum(axis=1)  # indexed by rival
    sample_size = distances.shape[1]
    return Vote(
        form=form,
        winner=rivals[votes.argmax()],
        vote_share=votes.max() / max(votes.sum(), 1),
        support=votes.max() / (sample_size + len(rivals)),
    )


def vote_without_relatives(vote: Vote, rivals: list[Mentions]) -> Vote:
    """Return a vote again, without the losers who share sentences with the form.

    They are other people, and took votes only by standing near, as 关平 does beside 关公.
    """
    remaining = [
        rival
        for rival in rivals
        if rival is vote.winner or not meet(vote.form, rival, MAX_NAMESAKE_SENTENCE_RATE)
    ]
    return hold_vote(vote.form, remaining)


def is_short_name_win(vote: Vote) -> bool:
    """Return whether a short name should join the full name that won its vote.

    A full name that is much rarer than the form cannot gain much support. It must instead be mostly
    near the form, and either be near the form's first mention or span most of its mentions. This is
    true of 小娥 and a rare 田小娥; it is false of 小乙 and a 邱小乙 who is in one early chapter.
    """
    if vote.vote_share < MIN_WINNING_VOTE_SHARE:
        return False
    form = vote.form
    full_name = vote.winner
    if full_name.count >= MIN_FULL_TO_SHORT_RATIO * form.count:
        return vote.support >= MIN_SHORT_NAME_SUPPORT
    if full_name.share_near(form) < HALF_OF_MENTIONS:
        return False
    introduces_form = form.distances_to(full_name)[0] < MAX_SCENE_DISTANCE
    return introduces_form or form.share_within_span(full_name) > HALF_OF_MENTIONS


def share_their_scenes(vote: Vote) -> bool:
    """Return whether enough of the mentions of either name are near the other.

    This is true of 少平哥 and 少平 if they share their scenes; it is false if they are far apart.
    """
    share_near = max(vote.form.share_near(vote.winner), vote.winner.share_near(vote.form))
    return share_near >= MIN_SHARE_IN_SAME_SCENES


def is_nested_name_win(vote: Vote) -> bool:
    """Return whether two names share their scenes, and hardly ever a sentence.

    This is true of 牛王 and 牛魔王; it is false of 武王 and 武成王, who speak to each other.
    """
    is_apart = not meet(vote.form, vote.winner, MAX_NAMESAKE_SENTENCE_RATE)
    return vote.vote_share >= MIN_WINNING_VOTE_SHARE and is_apart and share_their_scenes(vote)


def is_address_win(vote: Vote) -> bool:
    """Return whether a form of address clearly means the winner, in most of its mentions.

    This is true of 沈兄 if only one 沈 is in its scenes; it is false if two are equally near.
    """
    return vote.vote_share >= MIN_WINNING_VOTE_SHARE and vote.support >= MIN_ADDRESS_SUPPORT


def is_near_miss(vote: Vote, cluster: Mentions) -> bool:
    """Return whether a vote that gave no join is still worth showing to the user.

    `cluster` has the form, and those joined with it so far. This is true of 凤姐 and 王熙凤 if
    王熙凤 is mostly near 凤姐; it is false of a 沈兄 who is never in a scene with the winner.
    """
    if vote.vote_share < MIN_NEAR_MISS_VOTE_SHARE:
        return False
    return vote.support >= HALF_OF_MENTIONS or vote.winner.share_near(cluster) >= HALF_OF_MENTIONS
