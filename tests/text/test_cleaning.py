"""Wraps, stamps, adverts and repeated headings, judged by what ends up counted."""

import pytest
from builders import SAMPLE, STORY, chapters, counts, story, write

from tfidf import Book


@pytest.mark.parametrize("width", [17, 35])
def test_hard_wraps_change_nothing(width):
    lines = (
        line[at : at + width] for line in STORY.split("\n") for at in range(0, len(line), width)
    )
    assert counts(Book(write("a.txt", "\n\n".join(lines)))) == counts(Book(SAMPLE))


def test_stamps_adverts_and_addresses_change_nothing():
    lines = [
        line + f"\n更新时间：2020-1-{n} 本章字数：{n}00" * (line.startswith("第") and "章 " in line)
        for n, line in enumerate(STORY.split("\n"))
    ]
    lines[40] += "https://example.com/a?b=c&nbsp;<br/>"
    lines[50] = "\u200b".join(lines[50])
    notice = "本书仅供预览，请在下载后删除"
    noisy = "\n".join([notice, *lines, "最快更新尽在某某书屋 www.example.com 欢迎光临", notice])
    assert counts(Book(write("a.txt", noisy))) == counts(Book(SAMPLE))


def test_a_refrain_within_one_chapter_is_story():
    text = chapters("灯笼亮了。\n" * 10, "渡船来了。", "钥匙丢了。")
    assert counts(Book(write("a.txt", text)))["灯笼"] == 10


def test_a_title_counts_once_even_if_it_is_printed_twice():
    text = "第1章 灯笼\n第1章 灯笼\n雾散了。\n第2章 渡船\n第2章 渡船\n雨停了。"
    assert counts(Book(write("a.txt", text)))["灯笼"] == 1


def test_the_end_of_a_wrapped_word_is_no_stamp():
    text = chapters("那天晚上，最后进来的是一位掌\n柜。", "第二天，最早出门的还是那位掌\n柜。")
    assert counts(Book(write("a.txt", text)))["掌柜"] == 2


def test_a_heading_printed_again_is_found_and_counted_once():
    book = Book(write("a.txt", "第1章 灯笼\n第1章 灯笼\n灯笼亮了。\n第2章 渡船\n雨停了。"))
    assert [row["line"] for row in book.find("灯笼")] == [1, 3]


def test_chapters_shows_what_cleaning_removes(tfidf):
    path = write("a.txt", chapters("灯笼亮了。（求月票）", "渡船来了。"))
    rows = tfidf("chapters", path, "--removed", "--format", "json").rows
    assert [row["removed"] for row in rows] == ["（求月票）", ""]
    assert len(list(Book(path).find("月票"))) == 1


def test_a_line_that_opens_with_the_title_is_story_unless_it_only_adds_a_page_number():
    path = write("a.txt", "林风\n雾散了。\n林风道：“宝剑在哪里？”\n林风（2/3）\n船来了。\n")
    found = counts(Book(path, heading="^(?=林风$)", dictionaries=write("d", "林风")))
    assert (found["宝剑"], found["林风"]) == (1, 2)


def test_a_heading_printed_again_may_have_spaces_in_its_number():
    path = write("a.txt", "第1章 灯笼\n雾散了。\n正文 第 1 章 灯笼（2/2）\n船来了。\n")
    assert counts(Book(path))["灯笼"] == 1


def test_a_tag_with_a_broken_character_reference_is_noise():
    assert counts(Book(write("a.txt", "灯笼。&1t;/p>\n钥匙。&nb5p;"))) == {"灯笼": 1, "钥匙": 1}


@pytest.mark.parametrize(
    "line",
    [
        "他往战壕里扔了3个手榴弹，随即滚进弹坑。",
        "小厮们纷纷跪下求打赏。",
        "【别求打赏了，已经报警】",
        "【任务列表已更新，请宿主查看。】",
        "他站起来整理了一下衣服。",
        "题外话，他不喜欢这座城。\n众人都支持他出海。",
        "他说了声 OK。\nIt rained.\n林风：??????",
    ],
)
def test_story_that_sounds_like_noise_stays(line):
    book = Book(write("a.txt", chapters(*(story(n) + line for n in range(4)))))
    assert {row["removed"] for row in book.chapters(removed=True)} == {""}


@pytest.mark.parametrize(
    ("line", "removed"),
    [
        ("芝士扔了3个手榴弹", "芝士扔了3个手榴弹"),
        ("【求打赏，已经报警】", "【求打赏，"),
        ("雾散了。跪求收藏！", "跪求收藏！"),
        ("某某书库整理", "某某书库整理"),
        ("---题外话---\n明天加更", "---题外话---\n明天加更"),
        ("12L：我有拖拉机", "12L"),
    ],
)
def test_noise_that_sounds_like_story_goes(line, removed):
    book = Book(write("a.txt", chapters(*(story(n) + line for n in range(4)))))
    assert {row["removed"] for row in book.chapters(removed=True)} == {removed}


@pytest.mark.parametrize("original", ["The lantern was lit.", "提灯に火が入った。"])
def test_only_the_chinese_of_a_bilingual_edition_is_counted(original):
    assert counts(Book(write("a.txt", f"灯笼亮了。\n{original}\n" * 3))) == {"灯笼": 3}
