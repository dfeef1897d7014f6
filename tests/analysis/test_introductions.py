"""The sentence that introduces a name. The stories here are model-written."""

import pytest
from builders import book_of, chapters, scene, write


def test_the_sentence_that_names_someone_introduces_them():
    text = "门外站着的是不是沈砚秋？\n那人名叫沈砚秋，是个郎中。后来走了。\n" + scene("沈砚秋")
    assert book_of(text, "沈砚秋").names("沈砚秋")[0]["context"] == "那人名叫沈砚秋，是个郎中。"


@pytest.mark.parametrize(
    ("sentence", "introduces"), [("此人沈砚秋也。", True), ("这天沈砚秋也到了镇上。", False)]
)
def test_ye_introduces_a_name_only_at_the_end_of_a_sentence(sentence, introduces):
    text = f"门外站着的是不是沈砚秋？\n{sentence}后来走了。\n" + scene("沈砚秋")
    assert (book_of(text, "沈砚秋").names("沈砚秋")[0]["context"] == sentence) == introduces


@pytest.mark.parametrize(("name", "alias"), [("Nora", "小诺"), ("沈砚秋", "沈念秋")])
def test_the_name_itself_introduces_before_an_alias_that_says_no_more(name, alias):
    text = f"{alias}从镇上的药铺里走了出来。\n{name}背着药箱从桥上走了过去。\n"
    book = book_of(text, name, aliases=write("list", f"{name}, {alias}"))
    assert book.names(name)[0]["context"] == f"{name}背着药箱从桥上走了过去。"


def test_an_introduction_is_from_the_story_and_has_the_name_in_full(tfidf):
    story = (
        "砚秋从镇上的药铺里走了出来。\n“沈砚秋！”\n",
        "沈砚秋背着药箱从桥上走了过去。\n" + scene("沈砚秋", "砚秋"),
    )
    book = book_of(
        "楔子\n本书的主角名叫沈砚秋，是个郎中。\n" + chapters(*story, "完。"), "沈砚秋 砚秋"
    )
    (row,) = book.names("砚秋")
    assert (row["first"], row["context_chapter"]) == ("楔子", "2")
    assert row["context"] == "沈砚秋背着药箱从桥上走了过去。"
    card = tfidf("names", "a.txt", "砚秋", "--dict", "people", "--format", "table").out
    assert "走了过去。  (2)" in card


def test_another_form_introduces_a_name_if_it_says_more():
    text = scene("沈璋", "伯玑", times=1) + "此人姓沈，名璋，字伯玑。\n" + scene("沈璋", "伯玑")
    assert book_of(text, "沈璋 伯玑").names("沈璋")[0]["context"] == "此人姓沈，名璋，字伯玑。"
