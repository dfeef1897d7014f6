"""EPUBs, which these tests build."""

import zipfile
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random

import pytest
from builders import SAMPLE, STORY, counts, story, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf import Book
from tfidf.chapters.entries import TocLink
from tfidf.chapters.split import cut_sections, label_book
from tfidf.chapters.toc import sections_from_toc
from tfidf.index.cache import cache_folder
from tfidf.sources.page_maps import map_page, restore_text

HEAD = "<head><title/><style>p {}</style><link rel='stylesheet' href='s.css'/></head>"
CONTAINER = '<container><rootfiles><rootfile full-path="书/a.opf"/></rootfiles></container>'


def epub(
    pages,
    contents=(),
    *,
    version=2,
    spine=None,
    aside="",
    more=None,
    name="a.epub",
    compression=zipfile.ZIP_DEFLATED,
):
    """`contents` has (label, link, entries below it)."""

    def ncx(entries):
        return "".join(
            f"<navPoint><navLabel><text>{label}</text></navLabel>"
            f'<content src="{link}"/>{ncx(below)}</navPoint>'
            for label, link, *below in entries
        )

    def nav(entries):
        items = (
            f'<li><a href="{link}">{label}</a>{nav(below)}</li>' for label, link, *below in entries
        )
        return f"<ol>{''.join(items)}</ol>"

    items = "".join(f'<item id="p{n}" href="p%20{n}.html"/>' for n in range(len(pages) + 1))
    items += '<item id="s" href="s.css"/>'
    items += (
        '<item id="t" href="t.ncx"/>'
        if version == 2
        else '<item id="t" href="t.html" properties="nav"/>'
    )
    refs = "".join(
        f'<itemref idref="{id}" linear="{"no" if id == aside else "yes"}"/>'
        for id in spine or (f"p{n}" for n in range(len(pages)))
    )
    members = {
        "META-INF/container.xml": CONTAINER,
        "书/a.opf": f"<dc:title>雾/河</dc:title><manifest>{items}</manifest><spine>{refs}</spine>",
        "书/t.ncx": f"<ncx><navMap>{ncx(contents)}</navMap></ncx>",
        "书/t.html": f'<nav epub:type="toc">{nav(contents)}</nav>',
        **{
            f"书/p {n}.html": f"<html>{HEAD}<body>{page}</body></html>"
            for n, page in enumerate(pages)
        },
        **(more or {}),
    }
    Path(name).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(name, "w", compression) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return name


def paragraphs(text):
    return "".join(f"<p>{line}</p>" for line in text.split("\n"))


def outline(path):
    return [(row["chapter"], row["title"]) for row in Book(path).chapters("all")]


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("listed", [True, False])
def test_the_same_keywords_as_the_text_with_contents_or_without(version, listed):
    rows = Book(SAMPLE).chapters("all", text=True)
    pages = [f"<h2>第{r['number']}章<br/>{r['title']}</h2>{paragraphs(r['text'])}" for r in rows]
    contents = [(f"第{n + 1}章 {r['title']}", f"p%20{n}.html") for n, r in enumerate(rows)]
    path = epub(pages, contents if listed else [("开始", "p%200.html")], version=version)
    assert Book(path).keywords() == Book(SAMPLE).keywords()


def test_the_contents_give_numbers_parts_extras_and_order():
    pages = [
        paragraphs(story(2)),
        f'{paragraphs(story(0))}<p id="b"/>{paragraphs(story(1))}',
        paragraphs(story(3)),
    ]
    contents = [
        ("第一章 借火", "p%201.html", ("雨", "p%201.html#b")),
        ("第二章", "p%200.html"),
        ("译者的话", "p%202.html"),
    ]
    path = epub(pages, contents, spine=["p0", "gone", "p3", "p1", "p2"])
    assert outline(path) == [("1", "借火"), ("2", ""), ("译者的话", "译者的话")]
    assert [row["line"] for row in Book(path).chapters()] == [1, 9, 13]


def test_stories_without_numbers():
    titles = ["借火", "空屋", "借火"]
    path = epub(
        [paragraphs(story(n)) for n in range(3)],
        [(t, f"p%20{n}.html") for n, t in enumerate(titles)],
    )
    assert outline(path) == list(zip("123", titles, strict=True))


@pytest.mark.parametrize(
    "note",
    [
        '<aside epub:type="footnote" id="n"><p>镜子</p></aside>',
        '<ol class="duokan-footnote-content"><li id="n">镜子</li></ol>',
        '<p><a id="n" href="p%200.html#m">[1]</a>镜子</p>',
    ],
)
def test_ruby_and_notes_are_dropped(note):
    text = "<p><ruby>灯<rp>(</rp><rt>deng</rt></ruby>笼"
    text += '<a id="m" href="p%201.html#n"><sup>[1]</sup></a>亮了。</p>'
    book = Book(epub([text, f'{note}<p><a href="p%200.html#m">渡船</a>来了。</p>']))
    assert book.chapters(text=True)[0]["text"] == "灯笼亮了。\n渡船来了。\n"


def test_locked_pages_are_refused_but_a_scrambled_font_is_not(tfidf):
    noise = Random(0).randbytes(2000)
    assert tfidf("keywords", epub(["灯笼"], more={"书/p 0.html": noise})).refused("DRM")
    claim = {"META-INF/encryption.xml": '<CipherReference URI="书/p%200.html"/>', "f.otf": noise}
    assert counts(Book(epub(["灯笼"], more=claim))) == {"灯笼": 1}


def test_the_limit_counts_unpacked_bytes(tfidf, monkeypatch):
    monkeypatch.setattr("tfidf.sources.files.MAX_INPUT_BYTES", 100_000)
    assert tfidf("keywords", epub(["灯笼" * 20_000])).refused("over the limit")
    assert counts(Book(epub(["灯笼"], more={"a.png": Random(0).randbytes(200_000)}))) == {"灯笼": 1}


def test_a_cut_or_empty_epub_is_refused(tfidf):
    path = Path(epub(["灯笼"]))
    path.write_bytes(path.read_bytes()[:400])
    assert tfidf("keywords", path).refused("damaged EPUB")
    assert tfidf("keywords", epub(['<img src="a.png">'])).refused("no text")
    comic = [f'<p>第{n}页</p><img src="{n}.png">' for n in range(30)]
    assert tfidf("keywords", epub(comic)).refused("pictures")


def test_an_epub_is_a_book_in_corpora_and_in_a_library(tfidf):
    epub(["灯笼"], name="corpora/甲.epub")
    write("corpora/乙.txt", "渡船。")
    assert counts(Book("甲")) == {"灯笼": 1}
    assert counts(Book("corpora")) == {"灯笼": 1, "渡船": 1}
    assert tfidf("build-idf", "--no-header").out.count("\n") == 2


def page(*headings):
    return "".join(f"<h2>{h}</h2>{paragraphs(story(sum(map(ord, h)) % 997))}" for h in headings)


def labels(pages, contents, **options):
    """`contents` has (label, page number, entries below it)."""

    def linked(entries):
        return [
            (label, f"p%20{n}.html" if isinstance(n, int) else n, *linked(below))
            for label, n, *below in entries
        ]

    return " ".join(
        row["chapter"] for row in Book(epub(pages, linked(contents), **options)).chapters()
    )


def each_a_page(*entries):
    return labels([page(label) for label in entries], [(e, n) for n, e in enumerate(entries)])


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (["借火", "1984", "新秩序", "译者后记"], "1 2 3 译者后记"),
        (["版权页", "第一章", "某夜", "第二章", "特典"], "m1 1 某夜 2 特典"),
        (["第一章", "弟贰张", "第三章"], "1 2 3"),
        (["第一章", "第一节", "第二节", "第二章", "第一节"], "1 2"),
        (["第一部", "第二部", "后记"], "1 2 后记"),
        (
            ["第一章借火", "第二章空屋", "谈谈第一章", "番外 第一章", "新人 1"],
            "1 2 谈谈第一章 番外 新人1",
        ),
        (["第一章 入学 第一话 雾", "第二话 雨", "第二章 出城 第三话 雪"], "1 2 3"),
        (["ACT 1", "ACT 2", "EPILOGUE 2"], "1 2 EPILOGUE2"),
        (["正文 1", "正文 2", "后记"], "1 2 后记"),
        (
            ["第一卷 风，起 序章", "第一卷 风，起 一话 雾", "第二卷 1.雨", "第二卷 2.雪"],
            "序章 v1.1 v2.1 v2.2",
        ),
        (["第一卷 第一章 上", "第一卷 第一章 下"], "1a 1b"),
    ],
)
def test_an_entry_is_what_its_words_say(entries, expected):
    assert each_a_page(*entries) == expected


def test_printed_headings_fill_in_volumes_gaps_and_the_end():
    pages = [page("第一章 甲", "第二章 乙"), page("第三章 丙", "第四章 丁")]
    assert labels(pages, [("第一卷", 0), ("第二卷", 1)]) == "1 2 3 4"
    assert labels(pages, [("第一章 甲", 0), ("第三章 丙", 1)]) == "1 2 3 4"


@pytest.mark.parametrize(("later", "expected"), [("三四", "1 2 3 4"), ("一二", "1 2")])
def test_parts_are_the_chapters_only_if_they_count_on(later, expected):
    parts = [(f"第{number}节", n) for n, number in enumerate("一二" + later)]
    contents = [("第一章", 0, *parts[:2]), ("第二章", 2, *parts[2:])]
    assert labels([page(title) for title in "甲乙丙丁"], contents) == expected


@pytest.mark.parametrize(("times", "expected"), [(1, "前言 后记"), (100, "1 2 后记")])
def test_only_short_entries_under_a_preface_are_its_parts(times, expected):
    pages = [paragraphs(story(n)) * times for n in range(3)]
    assert labels(pages, [("前言", 0, ("一", 0), ("二", 1)), ("后记", 2)]) == expected


def test_printed_numbers_do_not_divide_a_listed_story():
    pages = [page("借火", "一", "二"), page("空屋", "一", "二"), page("渡口", "一", "二")]
    assert labels(pages, [("借火", 0), ("空屋", 1), ("渡口", 2)]) == "1 2 3"


def test_a_dead_anchor_is_its_page_and_a_link_to_the_newest_chapter_moves_nothing():
    contents = [("最新章节", 2), ("第一章", 0), ("第二章", "p%201.html#gone"), ("第三章", 2)]
    assert labels([page(title) for title in "甲乙丙"], contents) == "1 2 3"


def test_the_spine_gives_the_order_where_no_numbers_gainsay_it():
    path = epub([page("借火"), page("空屋")], [("空屋", "p%201.html"), ("借火", "p%200.html")])
    assert outline(path) == [("1", "借火"), ("2", "空屋")]


def test_an_unlisted_page_outside_the_reading_order_or_of_links_is_matter():
    links = '<p><a href="p%200.html">他来了，又走了。</a></p>' * 3
    pages, contents = [page("甲"), page("乙"), page("广告")], [("第一章", 0), ("第二章", 1)]
    assert labels(pages, contents) == "1 2"
    assert labels(pages, contents, aside="p2") == "1 2 m1"
    assert labels(pages, [*contents, ("第三章", 2)], aside="p2") == "1 2 3"
    assert labels([*pages[:2], links], contents) == "1 2 m1"
    assert labels([*pages[:2], "", pages[2]], contents, aside="p2") == "1 2"


def test_story_behind_an_entry_for_the_cover_is_kept():
    assert labels(["<p>雾河</p>", page("第一章 甲", "第二章 乙")], [("封面", 0)]) == "m1 1 2"
    assert "渡口" in counts(Book(epub([page("雾河") * 20], [("封面", "p%200.html")])))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>一只\n  <b>紫铜</b>\n罗盘 by\n<i>Tom</i></p>", "一只紫铜罗盘 by Tom"),
        ("<pre>灯笼\n渡船</pre>", "灯笼\n渡船"),
        ("<p><![CDATA[灯笼<亮>了]]></p>", "灯笼<亮>了"),
        ('<p>程<img alt="翀"/>舟<img alt="插图"/></p>', "程翀舟"),
        ('<p>灯<i hidden>一</i><i style="display: none">二</i><i class="x">三</i>笼</p>', "灯笼"),
        ('<p class="kindle">灯<span epub:type="pagebreak">12</span>笼</p>', "灯笼"),
        ('<div class="chapter has-footnotes"><p>灯笼</p></div>', "灯笼"),
        ('<div class="pagebreak"><p>灯笼亮了，渡船来了。</p></div>', "灯笼亮了，渡船来了。"),
        ("<p>马灯<sup>[1]</sup>亮了</p><p>[1] 煤油灯</p><p>[2] 渡船</p>", "马灯亮了\n[2] 渡船"),
    ],
)
def test_the_text_is_what_a_reader_app_shows(markup, text):
    sheet = ".y, i.x { display:none } @media amzn-mobi { .kindle { display:none } }"
    book = Book(epub([markup], more={"书/s.css": sheet}))
    assert book.chapters(text=True)[0]["text"] == text + "\n"


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("gbk", "gbk"), ("gbk", "utf-8"), ("big5", "big5"), ("utf-16", "utf-16"), ("utf-8", "gb2312")],
)
def test_a_page_is_read_in_its_real_encoding(encoding, declared):
    text = "那天清早，渡口來了幾個人，誰也不肯先開口。霧散了，他們才上船。"
    markup = f'<?xml version="1.0" encoding="{declared}"?><html><p>{text}</p></html>'
    path = epub([""], more={"书/p 0.html": markup.encode(encoding)})
    for _first_and_cached in range(2):
        assert Book(path).chapters(text=True)[0]["text"] == text + "\n"


def test_a_given_encoding_applies_to_the_pages(tfidf):
    path = epub([""], more={"书/p 0.html": f"<html>{page('甲')}</html>".encode("gbk")})
    assert tfidf("keywords", path, "--encoding", "utf-8").refused("garbled when read as utf-8")
    assert "渡口" in counts(Book(path, encoding="gbk"))


def test_a_missing_page_is_named(tfidf):
    assert "p%201.html" in tfidf("keywords", epub(["灯笼"], spine=["p0", "p1"])).err


def test_the_title_is_the_books_own():
    assert Book(epub(["灯笼"])).title == "雾/河"


def whole_text(path):
    return "".join(row["text"] for row in Book(path).chapters(text=True)).replace("\n", "")


@pytest.mark.parametrize(
    ("sheet", "is_hidden"),
    [
        (".x{DISPLAY:NONE}", True),
        ("@media print{} .x{visibility:hidden}", True),
        ("@media only screen{.x{display:none}}", True),
        ("@charset 'utf-8'; @import url('t.css');", True),
        ("div .x{display:none}", True),
        ("p > i.x.y{font-size:0.0em}", True),
        ("#z{font:0/0 a} i.x{font-size:1em}", True),
        ("i[class~=y]{display:none}", True),
        (".x{display:none!important} #z{display:inline}", True),
        ("a{content:'}'} .x{display:none}", True),
        ("@import 's.css';", False),
        ("h1.x, .x.w, h1 .x, div > .x, .x:hover, .x::after{display:none}", False),
        (".x{display:none} .x{display:block}", False),
        ("p .x{display:inline} .x{display:none}", False),
        (".x{backface-visibility:hidden; font-size:0.8em}", False),
        ("@media print{p{color:red} .x{display:none}}", False),
        ("/* .x{display:none} */", False),
    ],
)
def test_a_style_hides_only_what_it_selects_from_a_linked_sheet(sheet, is_hidden):
    markup = '<div><p>灯<i id="z" class="x y">和</i>笼</p></div>'
    path = epub([markup], more={"书/s.css": sheet, "书/t.css": ".x{display:none}"})
    assert whole_text(path) == ("灯笼" if is_hidden else "灯和笼")


@pytest.mark.parametrize(
    "markup",
    [
        '<p>灯<i style="FONT-SIZE: 0px">一<b style="font-size:2em">二</b></i>笼</p>',
        '<div style="font-size:0">一<p style="font-size:12px">灯笼</p></div>',
        '<p style="visibility:hidden">一<i style="visibility:visible">灯笼</i></p>',
        '<p>灯笼<i style="display:none"><b style="display:block">一</b></i></p>',
        "<style>p > i {display:none}</style><p>灯<i>一</i>笼</p>",
        "<style media='print'>p {display:none}</style><p>灯笼</p>",
    ],
)
def test_a_pages_own_styles_are_inherited_as_in_a_browser(markup):
    assert whole_text(epub([markup])) == "灯笼"


@pytest.mark.parametrize("head", ["<head><title>书</head>", "<title>书", "<iframe>"])
def test_an_unclosed_title_loses_no_page(head):
    assert whole_text(epub([""], more={"书/p 0.html": f"{head}<body><p>灯笼</p>"})) == "灯笼"


@pytest.mark.parametrize(
    ("item", "spine"),
    [
        ('id="c" href="c.xml"', 'toc="c"'),
        ('id="c" href="c.xml" media-type="application/x-dtbncx+xml"', ""),
        ('id="c" href="c.html" properties="scripted nav"', ""),
    ],
)
def test_the_contents_are_found_through_the_manifest(item, spine):
    entries = [("借火", "a.html"), ("空屋", "b.html")]
    points = (f'<navPoint><text>{t}</text><content src="{to}"/></navPoint>' for t, to in entries)
    items = (f'<li><a href="{to}">{t}</a></li>' for t, to in entries)
    members = {
        "书/a.opf": f'<item {item}/><item id="a" href="a.html"/><item id="b" href="b.html"/>'
        f'<spine {spine}><itemref idref="a"/><itemref idref="b"/></spine>',
        "书/c.xml": "".join(points),
        "书/c.html": f'<nav epub:type="frontmatter toc">{"".join(items)}</nav>',
        "书/a.html": paragraphs(story(0)),
        "书/b.html": paragraphs(story(1)),
    }
    assert outline(epub([], more=members)) == [("1", "借火"), ("2", "空屋")]


@pytest.mark.parametrize("label", ["<span>{}</span>", "{}", '<a href="p%20{1}.html">{0}</a>'])
def test_a_volume_needs_no_page_of_its_own(label):
    items = [f'<li><a href="p%20{n}.html">第{n + 1}章</a></li>' for n in range(4)]
    volumes = "".join(
        f"<li>{label.format(name, n)}<ol>{items[n]}{items[n + 1]}</ol></li>"
        for name, n in [("第一卷", 0), ("第二卷 风起", 2)]
    )
    pages = [page(title) for title in "甲乙丙丁"]
    path = epub(pages, version=3, more={"书/t.html": f"<nav><ol>{volumes}</ol></nav>"})
    assert [row["chapter"] for row in Book(path).chapters("第二卷")] == ["3", "4"]


@pytest.mark.parametrize(
    ("times", "expected"), [(20, "1 2"), (150, "v1.1 v1.2 v1.3 v2.1 v2.2 v2.3")]
)
def test_chapters_as_long_as_volumes_are_divided_at_their_numbers(times, expected):
    def part(seed):
        return "".join(paragraphs(story(seed * times + n)) for n in range(times))

    pages = [
        "".join(f"<p>{number}</p>{part(3 * volume + n)}" for n, number in enumerate("一二三"))
        for volume in range(2)
    ]
    assert labels(pages, [("第一章", 0), ("第二章", 1)]) == expected


def test_each_page_has_its_own_encoding():
    text = "那天清早，渡口來了幾個人，誰也不肯先開口。霧散了，他們才上船。"
    texts = {
        "gbk": STORY[:900],
        "big5": text * 3,
        "utf-16": "灯笼",
        "utf-16-be": text,
        "utf-8": "雾",
    }
    members = {
        f"书/p {n}.html": f"<html><p>{text}</p></html>".encode(encoding)
        for n, (encoding, text) in enumerate(texts.items())
    }
    path = epub([""] * len(texts), more=members)
    for _first_and_cached in range(2):
        found = "".join(row["text"] for row in Book(path).chapters(text=True))
        assert found.endswith(f"{text * 3}\n灯笼\n{text}\n雾\n")


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_member_is_refused(tfidf, method):
    path = Path(epub([paragraphs(STORY)], compression=method))
    data = path.read_bytes()
    at = data.index(b"p 0.html") + 30
    path.write_bytes(data[:at] + b"\xff" * 50 + data[at + 50 :])
    assert tfidf("keywords", path).refused("damaged EPUB")


def test_an_unpacked_epub_is_a_book_and_an_edit_to_it_is_seen():
    with zipfile.ZipFile(epub(["灯笼"])) as archive:
        archive.extractall("shelf/甲.epub")
    assert counts(Book("shelf/甲")) == {"灯笼": 1}
    write("shelf/甲.epub/书/p 0.html", "<p>渡船</p>")
    assert counts(Book("shelf/甲.epub")) == {"渡船": 1}
    write("shelf/乙.txt", "罗盘。")
    assert {row["chapter"] for row in Book("shelf").chapters()} == {"甲", "乙"}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["第2卷", "第10卷"], "v2.1 v2.2 v10.1 v10.2"),
        (["雾河1", "雾河2"], "v1.1 v1.2 v2.1 v2.2"),
        (["上册", "下册"], "v1.1 v1.2 v3.1 v3.2"),
        (["雾河（上）", "雾河（下）"], "v1.1 v1.2 v2.1 v2.2"),
        (["雾河 上册", "雾河 下册"], "v1.1 v1.2 v2.1 v2.2"),
        (["灯市（上）", "雾河（下）"], "灯市（上） 雾河（下）"),
        (["月上", "月下"], "月上 月下"),
        (["01 雾河", "02 灯市"], "01 雾河 02 灯市"),
        (["pg23950", "pg23962"], "pg23950 pg23962"),
    ],
)
def test_epubs_that_are_named_as_volumes_are_one_book(names, expected):
    contents = [("第一章", "p%200.html"), ("第二章", "p%201.html")]
    for name, titles in zip(names, ["甲乙", "丙丁"], strict=True):
        epub([page(title) for title in titles], contents, name=f"book/{name}.epub")
    first, cached = (Book("book").chapters(text=True) for _ in range(2))
    assert " ".join(row["chapter"] for row in first) == expected
    assert cached == first


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        ("手记二 手记三 手记四 手记五 谈雾河", "2 3 4 5 谈雾河"),
        ("借火 空屋 夜航 旧信一 旧信二 旧信三 归来", "1 2 3 4 5 6 7"),
    ],
)
def test_entries_that_count_up_under_one_word_keep_their_numbers(titles, expected):
    contents = [(title, n) for n, title in enumerate(titles.split())]
    pages = [paragraphs(story(n)) for _title, n in contents]
    if "手记" in titles:
        pages[1] = paragraphs("提要：渡船。灯笼。\n" + story(1))  # like a blurb
    assert labels(pages, contents) == expected


def test_a_books_own_contents_are_not_called_guessed():
    titles = ["借火", "空屋", "渡口的灯", "夜航", "旧信", "归来"]
    pages = [f"<p>{title}</p>{paragraphs(story(n) * 9)}" for n, title in enumerate(titles)]
    contents = [(title, f"p%20{n}.html") for n, title in enumerate(titles)]
    assert "guessed" in Book(epub(pages, name="b.epub")).other_splits()[0]
    assert Book(epub(pages, contents)).other_splits() == []


def test_a_cached_book_is_not_parsed_again_and_the_cache_has_no_story(monkeypatch):
    path = epub(["<p>渡船来了。</p><p>一只<b>紫铜</b>\n罗盘 &amp; a\nmap</p>"])
    first = Book(path).chapters(text=True)
    monkeypatch.delattr("tfidf.sources.epub.parse_markup")
    assert Book(path).chapters(text=True) == first
    (entry,) = cache_folder().rglob("*.pickle")
    assert "罗盘".encode() not in entry.read_bytes()


@given(st.text("灯笼 <p>&amp;\n"), st.lists(st.text("灯笼船 &p", min_size=1)))
def test_a_page_map_restores_any_text(markup, lines):
    text = "".join(f"{line}\n" for line in lines)
    assert restore_text(map_page("a", "utf-8", markup, text), markup.encode()) == text


HEADINGS = st.sampled_from(
    ["第一章", "第二章 雨", "第四章", "第一卷", "第二卷 后记", "第二卷 1", "2", "序", "目录", "雨"]
)


@given(st.lists(st.one_of(HEADINGS, st.integers(0, 9).map(story)), min_size=1), st.data())
def test_any_contents_give_sections_that_cover_the_text_once(blocks, data):
    blocks = [block.strip() + "\n" for block in blocks]
    text, starts = "".join(blocks), [0, *accumulate(map(len, blocks))]
    entries = st.tuples(st.integers(0, len(blocks) - 1), HEADINGS | st.just(""), st.integers(0, 2))
    contents = [
        TocLink(starts[at], starts[at + 1], label, depth)
        for at, label, depth in data.draw(st.lists(entries))
    ]
    sections = label_book(
        text, cut_sections(text, partial(sections_from_toc, contents=contents)), None
    )
    sections.sort(key=lambda section: (section.start, section.end))
    assert (sections[0].start, sections[-1].end) == (0, len(text))
    assert all(one.end == following.start for one, following in pairwise(sections))
    assert all(s.start <= s.title_start <= s.body_start <= s.story_start <= s.end for s in sections)
    assert all((s.kind == "chapter") == (s.number is not None) for s in sections)
