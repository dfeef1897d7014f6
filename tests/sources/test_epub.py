"""EPUBs, which these tests build."""

import zipfile
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random

import pytest
from builders import SAMPLE, counts, story, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf import Book
from tfidf.chapters.entries import TocLink
from tfidf.chapters.split import cut_sections, label_book
from tfidf.chapters.toc import sections_from_toc

HEAD = "<head><title/><style>p {}</style></head>"
CONTAINER = '<container><rootfiles><rootfile full-path="书/a.opf"/></rootfiles></container>'


def epub(pages, contents=(), *, version=2, spine=None, aside="", more=None, name="a.epub"):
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
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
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
    sheet = ".y, span.x { display:none } @media amzn-mobi { .kindle { display:none } }"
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
    assert (sections[0].start, sections[-1].end) == (0, len(text))
    assert all(one.end == following.start for one, following in pairwise(sections))
    assert all(s.start <= s.title_start <= s.body_start <= s.story_start <= s.end for s in sections)
    assert all((s.kind == "chapter") == (s.number is not None) for s in sections)
