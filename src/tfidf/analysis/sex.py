"""Tell a person's sex from pronouns and titles, where they leave little doubt.

A translator is misled more by a wrong sex than by none. So this asks for more evidence than a join
of two forms does, which has other evidence besides.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tfidf.lazy_regex import lazy_regex
from tfidf.names.address import parse_address
from tfidf.names.mentions import pronouns_tell_sex
from tfidf.terms.lexicon import FEMALE, MALE, UNKNOWN_SEX

# A strong sign is enough to state the sex, and so are two weak ones, if no sign is against it.
WEAK_SIGN = 1
STRONG_SIGN = 2
# How many more times one pronoun must follow a name than the other, for each strength of sign.
MIN_WEAK_PRONOUN_LEAD = 2
MIN_STRONG_PRONOUN_LEAD = 4
# For a strong sign, also how many times as often. A stray 他 is commoner than a stray 她.
MIN_STRONG_PRONOUN_RATIO = {MALE: 3, FEMALE: 2}

# From a name that opens a clause, to a pronoun that opens a later one: 沈璋站了起来，他要走了。
_NAME_THEN_SUBJECT = lazy_regex(
    r'(?<!\w)[^\n“”「」"他她]{0,40}?(?:[，。；]|说|知道|觉得)(?:但是?|可是?|而|因为|所以)?'
    r"(?P<pronoun>[他她])(?![们俩])"
)
# The title of a wife or a mother. The table of titles gives no sex, as the stem is another's name.
_KINSWOMAN_TITLE = lazy_regex("(?:夫人|太太|娘子|[奶妈婆娘嫂婶姨氏母姥嬷后妃])$")
_UNSURE_TITLE_ENDINGS = "君哥郎酱"  # these also end the names of the other sex


def count_pronouns(
    text: str, mentions: Sequence[tuple[int, str]]
) -> defaultdict[str, Counter[int]]:
    """Return, for each person, how often a pronoun of each sex follows before anyone is named.

    `mentions` has the offset and the person of every mention, in order. An old book, which has 他
    for everyone, gives no counts.
    """
    counts = defaultdict[str, Counter[int]](Counter)
    if pronouns_tell_sex(text):
        for (start, person), (end, _next) in pairwise([*mentions, (len(text), "")]):
            if match := _NAME_THEN_SUBJECT.match(text, start, end):
                counts[person][FEMALE if match["pronoun"] == "她" else MALE] += 1
    return counts


def sure_sex(forms: list[str], pronouns: Counter[int]) -> int:
    """Return MALE or FEMALE if the signs are enough and all agree, or else UNKNOWN_SEX.

    The title in the main name is a strong sign, so 苏小姐 is female. That in another form is weak,
    since the join may be wrong: 周姐姐 alone does not make 周瑞 female.
    """
    signs = Counter[int]()  # by sex
    for form in forms:
        is_strong = form == forms[0] and form[-1] not in _UNSURE_TITLE_ENDINGS
        signs[_sex_by_title(form)] += STRONG_SIGN if is_strong else WEAK_SIGN
    for sex in MALE, FEMALE:
        lead = pronouns[sex] - pronouns[-sex]
        is_lopsided = pronouns[sex] >= MIN_STRONG_PRONOUN_RATIO[sex] * pronouns[-sex]
        if lead >= MIN_STRONG_PRONOUN_LEAD and is_lopsided:
            signs[sex] += STRONG_SIGN
        elif lead >= MIN_WEAK_PRONOUN_LEAD:
            signs[sex] += WEAK_SIGN
    for sex in MALE, FEMALE:
        if signs[sex] >= STRONG_SIGN and not signs[-sex]:
            return sex
    return UNKNOWN_SEX


def _sex_by_title(form: str) -> int:
    """Return the sex that a form of address tells: FEMALE for 汪太太, UNKNOWN_SEX for 汪老师."""
    address = parse_address(form)
    if not address:
        return UNKNOWN_SEX
    return FEMALE if address.is_kin and _KINSWOMAN_TITLE.search(form) else address.sex
