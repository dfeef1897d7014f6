import pytest
from builders import DIGITS, spell
from hypothesis import given
from hypothesis import strategies as st

from tfidf.text.numerals import NUMERAL_CHARS, parse_numeral, parse_western


@pytest.mark.parametrize(
    "case",
    [
        "072=72",
        "１０=10",
        "十=10",
        "一十=10",
        "十四=14",
        "九一=91",
        "一○○=100",
        "一〇〇=100",
        "一Ｏ=10",
        "一百九=109",
        "一百十=110",
        "一百零九=109",
        "一零九=109",
        "百二十=120",
        "两百=200",
        "兩千零五=2005",
        "廿=20",
        "廿三=23",
        "卅一=31",
        "壹佰贰拾=120",
        "一万零一=10001",
        "零=0",
        "二十3=23",
    ],
)
def test_every_spelling(case):
    text, value = case.split("=")
    assert parse_numeral(text) == int(value)


@pytest.mark.parametrize(
    "text", ["", "十十", "二十百", "万万", "O", "三更", "1.5", "9" * 5000, "²"]
)
def test_what_is_no_number(text):
    assert parse_numeral(text) is None


@given(st.integers(1, 99_999))
def test_a_number_survives_being_spelled(n):
    digit_by_digit = "".join(DIGITS[int(digit)] for digit in str(n))
    assert {parse_numeral(text) for text in (spell(n), digit_by_digit, f"{n:06}")} == {n}


@given(st.text(NUMERAL_CHARS + "第 ", max_size=14))
def test_any_text_is_a_natural_number_or_none(text):
    value = parse_numeral(text)
    assert value is None or value >= 0


def test_roman_and_english():
    words = ["XIV", "ix", "Twenty-one", "nineteen", "House"]
    assert [parse_western(word) for word in words] == [14, 9, 21, 19, None]
