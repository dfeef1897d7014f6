"""EPUBs, which these tests build."""

import zipfile
from pathlib import Path

import pytest
from builders import SAMPLE, counts, story, write

from tfidf import Book

HEAD = "<head><title/><style>p {}</style></head>"
CONTAINER = '<container><rootfiles><rootfile full-path="书/a.opf"/></rootfiles></container>'


def epub(pages, contents=(), *, version=2, spine=None, more=None, name="a.epub"):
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
    items += (
        '<item id="t" href="t.ncx"/>'
        if version == 2
        else '<item id="t" href="t.html" properties="nav"/>'
    )
    refs = "".join(
        f'<itemref idref="{id}"/>' for id in spine or (f"p{n}" for n in range(len(pages)))
    )
    members = {
        "META-INF/container.xml": CONTAINER,
        "书/a.opf": f"<package><manifest>{items}</manifest><spine>{refs}</spine></package>",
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


def locked(member):
    return {
        "META-INF/encryption.xml": f'<encryption><enc:CipherReference URI="{member}"/></encryption>'
    }


def test_drm_is_refused_but_a_scrambled_font_is_not(tfidf):
    assert tfidf("keywords", epub(["灯笼"], more=locked("书/p%200.html"))).refused("DRM")
    assert counts(Book(epub(["灯笼"], more=locked("书/font.otf")))) == {"灯笼": 1}


def test_the_limit_counts_unpacked_bytes(tfidf, monkeypatch):
    monkeypatch.setattr("tfidf.sources.files.SIZE_LIMIT", 100_000)
    assert tfidf("keywords", epub(["灯笼" * 20_000])).refused("over the limit")


def test_a_cut_or_empty_epub_is_refused(tfidf):
    path = Path(epub(["灯笼"]))
    path.write_bytes(path.read_bytes()[:400])
    assert tfidf("keywords", path).refused("damaged EPUB")
    assert tfidf("keywords", epub(['<img src="a.png">'])).refused("no text")


def test_an_epub_is_a_book_in_corpora_and_in_a_library(tfidf):
    epub(["灯笼"], name="corpora/甲.epub")
    write("corpora/乙.txt", "渡船。")
    assert counts(Book("甲")) == {"灯笼": 1}
    assert counts(Book("corpora")) == {"灯笼": 1, "渡船": 1}
    assert tfidf("build-idf", "--no-header").out.count("\n") == 2
