"""Encodings, noise, scripts and folders, judged by what ends up counted."""

from pathlib import Path

import pytest
from builders import SAMPLE, book, chapters, counts, story, write
from opencc import OpenCC

from tfidf import Book, Scoring, TfidfError
from tfidf.sources.listing import parse_file_name

STORY = SAMPLE.read_text("utf-8")
TRADITIONAL = OpenCC("s2tw").convert(STORY)


def keywords(path, chapter=None, **options):
    return [row["term"] for row in Book(path, **options).keywords(chapter)]


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(encoding, line_end):
    text = "\ufeff" * (encoding != "gb18030") + STORY.replace("\n", line_end)
    assert keywords(write("a.txt", text, encoding)) == keywords(SAMPLE)


def test_a_wrong_encoding_is_refused():
    with pytest.raises(TfidfError, match=r"garbled when read as utf-8.*--encoding"):
        Book(write("a.txt", STORY, "gb18030"), encoding="utf-8").chapters()


@pytest.mark.parametrize("name", ["klingon", "hex", "idna"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(TfidfError, match="--encoding"):
        Book(SAMPLE, encoding=name).chapters()


def test_a_garbled_line_is_not_counted():
    path = write("a.txt", STORY)
    with path.open("ab") as stream:
        stream.write(STORY[100:300].replace("\n", "").encode("gb18030"))
    assert counts(Book(path)) == counts(Book(SAMPLE))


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


def test_traditional_script_is_cut_as_simplified_and_shown_as_printed():
    found = keywords(write("a.txt", TRADITIONAL), 1)
    assert "雙鯉燈" in found
    assert len(set(map(OpenCC("tw2s").convert, found)) & set(keywords(SAMPLE, 1))) >= 18


def test_a_term_is_shown_in_its_commonest_spelling():
    text = chapters("燈籠亮了，灯笼灭了，灯笼破了。Ｔｏｍ和Tom和Tom和tom。")
    assert counts(Book(write("a.txt", text))) == {"灯笼": 3, "Tom": 4}


def test_two_editions_agree(novels):
    simplified = set(keywords(novels / "西游记.txt", 72))
    traditional = keywords(novels / "西遊記.gutenberg.txt", 72)
    assert len(simplified & set(map(OpenCC("t2s").convert, traditional))) >= 14


def test_a_text_without_headings_gets_keywords_from_the_general_idf(tfidf):
    path = write("a.txt", Book(SAMPLE).chapters(1, text=True)[0]["text"])
    result = tfidf("keywords", path, "--top", 10, "--format", "json")
    assert {"陶见秋", "双鲤灯"} <= {row["term"] for row in result.rows}
    assert "general" in result.err
    assert Book(path).keywords(scoring=Scoring(idf="book")) == []


@pytest.mark.parametrize("name", ["{n}.txt", "{n:03} 某.TXT", "第{c}章.txt", "雾河_{n}.txt"])
def test_a_folder_of_chapters_is_one_book(name):
    for row, c in zip(Book(SAMPLE).chapters("all", text=True), "一二三四五六七八九十", strict=True):
        text = f"第{c}章 {row['title']}{row['text']}"
        write(
            "book/" + name.format(n=row["number"], c=c), text, "gb18030" if c == "三" else "utf-8"
        )
    write("book/notes/11.txt", "不算数。")
    assert Book("book").keywords() == Book(SAMPLE).keywords()


def test_file_names_give_titles_and_order():
    for name in ("第十章 归", "第九章 渡", "后记", "楔子", "第十一章", "第十二章"):
        write(f"book/{name}.txt", "雾散了。")
    found = [(row["chapter"], row["title"]) for row in Book("book").chapters()]
    assert found == [("楔子", ""), ("9", "渡"), ("10", "归"), ("11", ""), ("12", ""), ("后记", "")]


def test_sorting_digits_and_a_contents_file_make_no_chapters():
    for name in ("1_楔子", "2_第1章", "3_第2章", "4_第3章", "目录"):
        write(f"book/{name}.txt", "雾散了。")
    assert [row["chapter"] for row in Book("book").chapters()] == ["楔子", "1", "2", "3", "m1"]


@pytest.mark.parametrize("names", [("三国演义", "二月", "1984"), ("1984", "2666", "围城")])
def test_other_names_make_a_library(names):
    for name in names:
        write(f"shelf/{name}.txt", chapters("雾散了。", "雨停了。"))
    found = {(row["chapter"], row["kind"]) for row in Book("shelf").chapters()}
    assert found == {(name, "extra") for name in names}


def test_oddities_are_told_only_where_they_touch(tfidf):
    sizes = {1: 40, 2: 1, 4: 40, 5: 40, 6: 40}
    path = write("a.txt", "".join(f"第{n}章\n{f'灯笼{n}亮了。' * k}\n" for n, k in sizes.items()))
    assert all(word in tfidf("chapters", path).err for word in ("3 is missing", "2 is short"))
    assert not tfidf("keywords", path).err
    assert not tfidf("keywords", path, "-c", 4).err
    assert "2 is short" in tfidf("keywords", path, "-c", 2).err
    assert "3 is missing" in tfidf("keywords", path, "-c", "1-5").err
    assert "3 is missing" in tfidf("keywords", path, "-c", "3-5").err


def test_repeats_strays_and_long_chapters_are_pointed_out():
    sizes = [(1, 9), (2, 9), (2, 9), (33, 9), (4, 9), (5, 99)]
    text = "".join(f"第{n}章 题{at}\n{f'灯笼{at}亮了。' * k}\n" for at, (n, k) in enumerate(sizes))
    assert [message.split(":")[0] for message in Book(write("a.txt", text)).oddities()] == [
        "Number 2 is used 2 times",
        "Chapter 3 is missing between 2b and 4.",
        "Chapter 4 comes after 33.",
        "Chapter 5 is long, and may hide a heading",
    ]


def test_zhu_is_zhe_only_in_traditional_text():
    assert "合著" in counts(Book(write("a.txt", "他与人合著了一本书。")))
    assert counts(Book(write("b.txt", "他接著說燈籠很著名。"))).keys() == {"燈籠", "著名"}


def test_the_end_of_a_wrapped_word_is_no_stamp():
    text = chapters("那天晚上，最后进来的是一位掌\n柜。", "第二天，最早出门的还是那位掌\n柜。")
    assert counts(Book(write("a.txt", text)))["掌柜"] == 2


def test_a_heading_printed_again_is_found_and_counted_once():
    book = Book(write("a.txt", "第1章 灯笼\n第1章 灯笼\n灯笼亮了。\n第2章 渡船\n雨停了。"))
    assert [row["line"] for row in book.find("灯笼")] == [1, 3]


@pytest.mark.parametrize("at", [3, 200, 8000, 15000])
def test_gbk_with_a_bad_byte(at):
    data = STORY.encode("gb18030")
    at = data.index(b"\n", at) + 1
    Path("a.txt").write_bytes(data[:at] + b"\xff" + data[at:])
    assert keywords("a.txt", 7) == keywords(SAMPLE, 7)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7", "PDF"),
        (rb"{\rtf1", "RTF"),
        (b"PK\3\4word/document.xml", "Word"),
        (b"Rar!\x1a", "RAR archive"),
    ],
)
def test_another_format_is_refused_for_what_it_is(tfidf, data, kind):
    Path("a.txt").write_bytes(data + b" text" * 99)
    result = tfidf("keywords", "a.txt")
    assert result.refused(kind) and "encoding" not in result.err


@pytest.mark.parametrize(("main", "other"), [("utf-8", "gb18030"), ("gb18030", "utf-8")])
@pytest.mark.parametrize(
    "question", ["keywords", "chapters", "find 灯", "trend 灯", "search 灯", "matrix"]
)
def test_a_garbled_stretch_is_said_by_whatever_touches_it(tfidf, main, other, question):
    with write("a.txt", STORY, main).open("ab") as stream:
        stream.write(STORY[100:700].replace("\n", "").encode(other))
    command, *rest = question.split()
    line = STORY.count("\n") + 1
    for _first_and_cached in range(2):
        assert f"10 is garbled at lines {line}" in tfidf(command, "a.txt", *rest).err
    assert "garbled" not in tfidf(command, "a.txt", *rest, "-c", 3).err


def test_private_characters_are_said_and_the_rest_is_counted(tfidf):
    path = write("a.txt", chapters("\ue5e5\ue5e5渡船。" * 1, "灯笼\ue001亮\ue002了。\n" * 3))
    assert "first being 2, at lines 4-6" in tfidf("keywords", path).err
    assert counts(Book(path))["灯笼"] == 3


def test_one_section_with_most_of_a_long_book_is_said(tfidf):
    path = write("a.txt", chapters("渡船来了。" * 300, "灯笼亮了。" * 25_000, "雾散了。" * 300))
    assert "Chapter 2 holds 97% of the book" in tfidf("find", path, "渡船", "-c", 1).err


def test_chapters_shows_what_cleaning_removes(tfidf):
    path = write("a.txt", chapters("灯笼亮了。（求月票）", "渡船来了。"))
    rows = tfidf("chapters", path, "--removed", "--format", "json").rows
    assert [row["removed"] for row in rows] == ["（求月票）", ""]
    assert len(list(Book(path).find("月票"))) == 1


def test_lists_and_queries_meet_words_that_are_converted_by_phrase():
    path = write("a.txt", "他們的計畫沒有藉口。她彷彿瞭解燈籠。")
    assert counts(Book(path, stopwords=write("s", "計畫 借口 瞭解 彷彿"))) == {"燈籠": 1}
    assert [len(list(Book(path).find(term))) for term in ("仿佛", "彷彿", "彷", "了解")] == [1] * 4


def test_files_with_several_chapters_keep_their_numbers_volumes_and_lines():
    write("book/第1卷.txt", chapters("灯笼亮了。", "渡船来了。"))
    write("book/第2卷.txt", chapters("钥匙丢了。", "镜子破了。"))
    assert [row["chapter"] for row in Book("book").chapters()] == ["v1.1", "v1.2", "v2.1", "v2.2"]
    assert [(row["chapter"], row["line"]) for row in Book("book").find("镜子")] == [("v2.2", 4)]


@pytest.mark.parametrize(
    ("name", "holds"),
    [
        *((name, "several") for name in ["1-3章", "第1-3章", "第1-第3章", "第1章-第3章"]),
        *((name, "several") for name in ["第一回至第三回", "第1话 ~ 3话", "1章-3章"]),
        *((name, "one") for name in ["第1章-一个人", "第1章-第3节", "001-第3章", "第1卷-第3章"]),
    ],
)
def test_a_file_name_may_be_a_range_of_chapters(name, holds):
    assert parse_file_name(Path(f"{name}.txt")).holds == holds


def test_a_file_named_as_a_range_is_divided_at_headings_of_any_form():
    write("book/第1章-第3章.txt", "".join(f"Chapter {n}\n{story(n)}" for n in (1, 2, 3)))
    write("book/第4章.txt", story(4))
    assert labels("book") == "1 2 3 4"


def test_a_subfolder_that_is_not_read_is_said(tfidf):
    for name in ("1", "2", "草稿/3"):
        assert "not read" not in tfidf("keywords", "book").err  # and it is cached
        write(f"book/{name}.txt", "雾散了。")
    assert "草稿 is not read" in tfidf("keywords", "book").err


def test_folders_of_chapters_make_a_library():
    for name in ("甲/1", "甲/2", "乙/1"):
        write(f"shelf/{name}.txt", "雾散了。")
    assert {row["chapter"] for row in Book("shelf").chapters()} == {"甲", "乙"}
    write("shelf/丙.txt", "雾散了。")
    write("shelf/笔记/随想.txt", "雾散了。")
    assert {row["chapter"] for row in Book("shelf").chapters()} == {"甲", "乙", "丙"}
    assert ["笔记 is not read" in notice for notice in Book("shelf").notices()] == [True]


def test_a_renamed_volume_changes_the_labels():
    for volume in "12":
        write(f"book/第{volume}卷/正文/第1章.txt", "雾散了。")
    assert [row["chapter"] for row in Book("book").chapters()] == ["v1.1", "v2.1"]
    Path("book/第2卷").rename("book/第5卷")
    assert [row["chapter"] for row in Book("book").chapters()] == ["v1.1", "v5.1"]


def test_a_line_that_opens_with_the_title_is_story_unless_it_only_adds_a_page_number():
    path = write("a.txt", "林风\n雾散了。\n林风道：“宝剑在哪里？”\n林风（2/3）\n船来了。\n")
    found = counts(Book(path, heading="^(?=林风$)", dictionaries=write("d", "林风")))
    assert (found["宝剑"], found["林风"]) == (1, 2)


def test_a_heading_printed_again_may_have_spaces_in_its_number():
    path = write("a.txt", "第1章 灯笼\n雾散了。\n正文 第 1 章 灯笼（2/2）\n船来了。\n")
    assert counts(Book(path))["灯笼"] == 1


def test_a_tag_with_a_broken_character_reference_is_noise():
    assert counts(Book(write("a.txt", "灯笼。&1t;/p>\n钥匙。&nb5p;"))) == {"灯笼": 1, "钥匙": 1}


def labels(path, **options):
    return " ".join(row["chapter"] for row in Book(path, **options).chapters())


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("第1章 第2章 番外1_多年 番外2 楔子", "楔子 1 2 番外1 番外2"),
        ("第1章 第2章 VIP第3章 VIP第4章", "1 2 3 4"),
        ("第1章 第2章 3 4", "1 2 3 4"),
        ("上第1章 上第2章 下第1章 下第2章", "v1.1 v1.2 v2.1 v2.2"),
        ("1_第1章 2_番外 3_第2章 4_第1章 5_第2章", "v1.1 番外 v1.2 v2.1 v2.2"),
        ("第二集/第3章 第一集/第1章 第一集/第2章", "1 2 3"),
        ("第1卷/后记 第1卷/正文/第1章 第2卷/第2章", "1 后记 2"),
    ],
)
def test_files_are_read_in_the_order_of_the_story(names, expected):
    for name in names.split():
        write(f"book/{name}.txt", "雾散了。")
    assert labels("book") == expected


def test_the_whole_book_beside_its_chapters_adds_only_what_they_lack():
    for n in range(1, 4):
        write(f"book/第{n}章.txt", story(n))
    write("book/全本.txt", chapters(*map(story, range(1, 5))))
    assert labels("book") == "1 2 3 m1 m2 m3 4"


def tale(n):
    return (
        f"第{n}天，他们在第{n}座桥上看见了{n}盏灯笼，谁也不肯先开口，一直等到雾散了才回家。\n" * 4
    )


@pytest.mark.parametrize(
    ("name", "text", "expected", "lanterns"),
    [
        ("2 (1)", tale(2), "1 2 m1 3", 12),
        ("2 - 副本", tale(2)[:90].rpartition("\n")[0] + "\n", "1 2 m1 3", 12),
        ("2 (1)", tale(2) + tale(9), "1 m1 2 3", 16),
        ("2 (1)", tale(2)[:80] + "后来下雨了。", "1 2a 2b 3", 14),
        ("全本", "书名\n" + tale(1) + "借火，空屋\n" + tale(2) + tale(3), "1 2 3 m1", 12),
        ("全本1-3", tale(1) + tale(2) + tale(3), "1 2 3 m1", 12),
        ("全本", tale(1) + tale(2) + tale(3) + tale(4), "1 2 3 m1 全本", 16),
        ("番外", tale(8) + tale(2).partition("\n")[0] + "\n" + tale(9), "1 2 3 番外", 21),
    ],
    ids=["copy", "cut", "longer", "revised", "whole", "range", "more", "quotation"],
)
def test_a_copy_in_a_folder_is_counted_once(name, text, expected, lanterns):
    for n in range(1, 4):
        write(f"book/{n}.txt", tale(n))
    write(f"book/{name}.txt", text)
    assert (labels("book"), len(list(Book("book").find("灯笼")))) == (expected, lanterns)


def test_what_only_the_whole_book_has_keeps_its_lines():
    for n in range(1, 4):
        write(f"book/{n}.txt", tale(n))
    write("book/全本.txt", "\n" + tale(1) + tale(2) + tale(3) + "\n" + tale(4))
    assert [row["line"] for row in Book("book").find("4盏")] == [15, 16, 17, 18]


def test_markdown_files_are_read_but_not_a_readme():
    for name in "1", "2", "README":
        write(f"book/{name}.md", "雾散了。")
    assert labels("book") == "1 2"


def test_output_cannot_become_a_chapter(tfidf):
    for n in range(1, 3):
        write(f"book/{n}.txt", story(n))
    assert tfidf("keywords", "book", "-o", "book/out.txt").refused("part of the book")
    assert tfidf("keywords", "book", "-o", "book/out.csv").status == 0
    assert labels("book") == "1 2"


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


def test_a_chapter_of_question_marks_is_said_but_not_under_an_earlier_until(tfidf):
    path = write("a.txt", chapters(story(1), story(2), "?????,??????。\n" * 9))
    assert "3 is garbled at lines" in tfidf("keywords", path).err
    assert "garbled" not in tfidf("keywords", path, "-c", 2).err
    assert "garbled" not in tfidf("keywords", path, "--until", 2).err


def test_a_notice_about_the_whole_book_is_not_kept_under_until(tfidf):
    path = write("a.txt", chapters("渡船来了。" * 300, "雾散了。" * 300, "灯笼亮了。" * 25_000))
    assert "holds 97%" in tfidf("find", path, "渡船").err
    assert not tfidf("find", path, "渡船", "--until", 2).err


MARKED = book("第1章 雾", "甲篇 借火", "乙篇 空屋", "第2章 雨", "丙篇 渡口")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("name", "pattern"), [("a.heading", "^.篇"), ("a.heading.txt", "'^.篇 '\r\n")]
)
def test_a_heading_file_is_read_however_notepad_saved_it(name, pattern, encoding):
    write(name, "\ufeff" * (encoding == "utf-16-be") + pattern, encoding)
    assert [row["title"] for row in Book(write("a.txt", MARKED)).chapters("1-3")] == [
        "借火",
        "空屋",
        "渡口",
    ]


def test_a_heading_file_may_be_in_gbk():
    write("a.heading", "^第.+?章", "gbk")
    assert labels(write("a.txt", MARKED)) == "1 2"


def test_a_heading_file_is_followed_named_protected_and_overruled(tfidf):
    path = write("a.txt", MARKED)
    splits = {"": "1 2", "^.篇": "m1 开篇 1 2 3", "^甲篇\n^丙篇": "m1 开篇 1 2"}
    for pattern, expected in splits.items():
        write("a.heading", pattern)
        assert labels(path) == labels(path, raw=True) == expected
    assert labels(path, heading="^第") == "1 2"
    assert "a.heading" in tfidf("keywords", path, "--format", "table").out
    assert tfidf("keywords", path, "-o", "a.heading").refused("one of the inputs")
    write("a.heading", "^无")
    assert tfidf("keywords", path).refused("a.heading", "No line matches")


def test_a_library_follows_the_heading_file_of_each_book():
    write("shelf/甲.txt", "灯笼亮了。\n@ 乙\n镜子破了。")
    write("shelf/乙.txt", "渡船。")
    assert labels("shelf") == "乙 甲"
    write("shelf/甲.heading.txt", "^无")
    with pytest.raises(TfidfError, match=r"甲\.heading"):
        Book("shelf").chapters()


@pytest.mark.parametrize("text", ["雾散了。\n雨停了。", "雾散了。" * 3000])
def test_text_given_as_a_path_points_to_from_text(text):
    with pytest.raises(TfidfError, match="from_text"):
        Book(text)
