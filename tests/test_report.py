"""The report and the word cloud. Tests that need a browser skip where there is no Chromium."""

import os
import shutil
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from builders import SAMPLE, write
from playwright.sync_api import expect, sync_playwright

from tfidf import Book

STORY = SAMPLE.read_text("utf-8")
MARKUP = """</script><img src=x onerror=alert(1)>"'{{7*7}}<!--"""


@pytest.fixture(scope="module")
def browser():
    names = "chromium", "chromium-browser", "google-chrome"
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        assert not os.environ.get("TFIDF_BROWSER_REQUIRED")
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tfidf):
    """Open a book's report. It must ask for nothing but itself, and raise no error."""
    trouble, pages = [], []

    def open_report(book=SAMPLE, *options, place="", **settings):
        assert tfidf("report", book, *options, "-o", "a.html").status == 0
        pages.append(page := browser.new_page(**settings))
        page.on("request", lambda r: r.url.endswith("a.html") or trouble.append(r.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: trouble.append(dialog.message) or dialog.dismiss())
        page.goto(Path("a.html").absolute().as_uri() + place)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert not trouble


def test_the_default_name_and_what_is_never_overwritten(tfidf):
    for _first_and_again in range(2):
        assert tfidf("report", SAMPLE).status == 0
    assert os.listdir() == ["雾河灯市.html"]
    mine = write("雾河灯市.html", "<p>mine</p>")
    assert tfidf("report", SAMPLE).refused("not a report") and mine.read_text() == "<p>mine</p>"
    assert tfidf("report", SAMPLE, "-o", "a.pdf").refused()
    assert tfidf("report", SAMPLE, "-o", "a.csv").refused("a.html")


def test_it_holds_only_short_quotations_and_nothing_after_until(tfidf):
    page = tfidf("report", SAMPLE, "--until", 6, "-o", "-").out
    assert "青篙渡" in page and Book(SAMPLE).chapters(7)[0]["title"] not in page
    assert not any(line in page for line in STORY.split() if len(line) > 100)


def test_the_tables_have_the_commands_numbers_without_javascript(visit):
    page, book = visit(java_script_enabled=False), Book(SAMPLE)
    assert page.locator("#c6 td p a").all_text_contents() == [
        r["term"] for r in book.keywords(7, top=8)
    ]
    hero, edge = book.names(kind="person")[0], book.network()[0]
    assert page.locator(".cast tbody tr").first.text_content().split()[:2] == [
        hero["name"],
        str(hero["count"]),
    ]
    assert page.locator("#network tbody td").all_text_contents()[:3] == [*map(str, edge.values())]
    assert page.locator("article").count() == len(book.arcs())
    expect(page.locator("#finder")).to_be_hidden()


def test_a_click_shows_a_term_and_its_link_opens_it_again(visit):
    page = visit()
    page.locator("#c6 td p a", has_text="犬牙礁").click()
    expect(page.locator("#facts")).to_contain_text(f"count {STORY.count('犬牙礁')}")
    expect(page.locator("#quotation")).to_contain_text("犬牙礁")
    assert page.locator("#bars a").count() == 10
    expect(visit(place=page.url[page.url.index("#") :]).locator("#term")).to_have_text("犬牙礁")


def test_the_keyboard_alone_finds_a_name_and_a_chapter(visit):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.insert_text("阿苇")
    page.keyboard.press("Enter")
    expect(page.locator("#term")).to_have_text("阿苇")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    page.locator("#query").fill("7")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#c6")).to_be_in_viewport()
    assert page.url.endswith("#c6")


def test_a_books_text_stays_text(visit):
    word = "<x>&坏</x>"
    text = STORY.replace("夜泊青篙渡", MARKUP).replace("阿苇", word)
    page = visit(
        write("<i>&.txt" if os.name == "posix" else "&.txt", text), "--dict", write("d", word)
    )
    expect(page.locator("#c0 b")).to_have_text(MARKUP)
    page.locator("#query").fill("坏")
    page.keyboard.press("Enter")
    expect(page.locator("#term")).to_have_text(word)
    assert page.locator("img, i, x").count() == 0


@pytest.mark.parametrize(
    "book", [STORY, STORY[STORY.index("第十章") :], "。"], ids=["ten", "one", "none"]
)
@pytest.mark.parametrize("width", [390, 1280])
def test_it_fits_the_screen(visit, book, width):
    page = visit(write("a.txt", book), viewport={"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_dark_mode_is_dark_but_not_on_paper(visit):
    page = visit(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 26, 23)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("nav")).to_be_hidden()


@pytest.mark.parametrize(("command", "word"), [("keywords", "田九斤"), ("names", "陶见秋")])
def test_a_cloud_is_an_svg_whose_heaviest_word_is_largest(tfidf, command, word):
    assert (
        tfidf(command, SAMPLE, "-c", "7" if command == "keywords" else "all", "-o", "a.svg").status
        == 0
    )
    sizes = {text.text: int(text.get("font-size")) for text in ElementTree.parse("a.svg").getroot()}
    assert max(sizes, key=sizes.get) == word and len(sizes) > 10


def test_no_two_words_of_a_cloud_overlap(browser, tfidf):
    book = write("a.txt", STORY.replace("阿苇", "WWW&<Mm>"))
    tfidf("keywords", book, "--dict", write("d", "WWW&<Mm>"), "--idf", "general", "-o", "a.svg")
    page = browser.new_page()
    page.goto(Path("a.svg").absolute().as_uri())
    boxes = page.evaluate(
        "[...document.querySelectorAll('text')].map(t => t.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 60
    for a, b in combinations(boxes, 2):
        assert min(a["right"], b["right"]) <= max(a["left"], b["left"]) or min(
            a["bottom"], b["bottom"]
        ) <= max(a["top"], b["top"])


@pytest.mark.parametrize("name", ["a.pdf", "a.csv", "a.xlsx"])
def test_a_report_under_another_suffix_is_pointed_to_html(tfidf, name):
    assert tfidf("report", SAMPLE, "-o", name).refused("Write to a.html")
