"""The report and the word cloud. Tests that need a browser skip where there is none."""

import os
import re
import shutil
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from builders import SAMPLE, write
from builders import book as stories
from playwright.sync_api import expect, sync_playwright

from tfidf import Book
from tfidf.cli import run
from tfidf.output.report import default_file_name
from tfidf.output.report.panels import encode_counts

STORY = SAMPLE.read_text("utf-8")
MARKUP = """</script><img src=x onerror=alert(1)>"'{{7*7}}<!--"""
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1024, "height": 768}
REEF_IS_CUT = pytest.mark.xfail(strict=True, reason="犬牙礁 is cut into 犬牙 and 礁")
BROWSER = os.environ.get("TFIDF_BROWSER", "")
emulates = pytest.mark.skipif("firefox" in BROWSER, reason="Playwright cannot set this in Firefox")

TOWNS = ["".join(pair) + "镇" for pair in product("青白赤黄紫金银铁玉翠", "松柳桃杏枫梅竹兰菊荷")]
EVENTS = {
    34: "箱底有铜镜。" + "那铜镜生了锈。" * 5,
    40: "有人远远望见罗刹。",
    59: "她名叫罗刹，住在山里。罗刹举起铜镜照他。铜镜亮了。铜镜碎了。",
    120: "阿风说他累了。",
    197: "苏晴病了。" * 9,
    198: "苏晴好了。" * 3,
}


def journey():
    """林风 spends three chapters in each town. 苏晴 is with him for 40, and Tom Lee for three."""
    for n in range(1, 301):
        town = TOWNS[(n - 1) // 3]
        yield f"第{n}章 路过{town}　其{'一二三'[(n - 1) % 3]}\n"
        yield f"林风在{town}住了{n}天。{town}的人都认得林风，林风也喜欢{town}。"
        yield "苏晴跟着他。" * (n <= 40) + "Tom Lee也来了。" * (n <= 3)
        yield f"\n{EVENTS.get(n, '')}\n"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The pages that several tests share."""
    folder = tmp_path_factory.mktemp("reports")
    book = write(folder / "远行.txt", "".join(journey()))
    people = [f"{name} nr" for name in ("林风", "苏晴", "罗刹", "Tom Lee")]
    write(folder / "远行.dict", "\n".join([*people, *(f"{town} ns" for town in TOWNS), "铜镜"]))
    write(folder / "远行.aliases", "林风 阿风")
    lines = {"sample": [SAMPLE], "long": [book], "part": [book, "-c", "59-61,197"]}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TFIDF_CACHE_DIR", str(folder / "cache"))
        for name, line in lines.items():
            assert run(["report", *map(str, line), "-o", str(folder / f"{name}.html")]) == 0
    return {name: folder / f"{name}.html" for name in lines}


@pytest.fixture(scope="module")
def browser():
    """Chromium, or the program that TFIDF_BROWSER names."""
    names = [BROWSER] if BROWSER else ["chromium", "chromium-browser", "google-chrome"]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        assert not os.environ.get("TFIDF_BROWSER_REQUIRED")
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        if "firefox" in program:
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, reports, tfidf):
    """Open a shared page, or a book's. It must ask for nothing but itself, and raise no error."""
    trouble, pages = [], []

    def open_report(book, *options, place="", **settings):
        if book not in reports:
            assert tfidf("report", book, *options, "-o", "a.html").status == 0
        address = reports.get(book, Path("a.html")).absolute().as_uri()
        pages.append(page := browser.new_page(**settings))
        page.on("request", lambda r: r.url.startswith(address) or trouble.append(r.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: trouble.append(dialog.message) or dialog.dismiss())
        page.goto(address + place)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert not trouble


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def measure(page, selector, expression="e.getBoundingClientRect().toJSON()"):
    return page.locator(selector).evaluate_all(f"all => all.map(e => {expression})")


def search(page, words):
    page.locator("#query").fill(words)
    return texts(page, "#results a")


def look_up(page, word):
    search(page, word)
    page.keyboard.press("Enter")
    expect(page.locator("#term")).to_have_text(word)


def overlap(a, b):
    across = min(a["right"], b["right"]) > max(a["left"], b["left"])
    return across and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])


def sizes_in(path):
    words = ElementTree.parse(path).iterfind("{*}g/{*}text")
    return {word.text: int(word.get("font-size")) for word in words}


# The file


def test_the_default_name_and_what_is_never_overwritten(tfidf):
    for _first_and_again in range(2):
        assert tfidf("report", SAMPLE).status == 0
    assert os.listdir() == ["雾河灯市.html"]
    mine = write("雾河灯市.html", "<p>mine</p>")
    assert (
        tfidf("report", SAMPLE).refused("not earlier output") and mine.read_text() == "<p>mine</p>"
    )


def test_a_page_for_some_chapters_has_a_name_of_its_own(tfidf):
    for options in [], ["-c", "all"], ["-c", "1-3,7"], ["--until", 6]:
        assert tfidf("report", SAMPLE, *options).status == 0
    assert set(os.listdir()) == {"雾河灯市.html", "雾河灯市-1-3_7.html", "雾河灯市-1-6.html"}


def test_an_extra_that_a_range_leaves_out_is_no_gap_in_the_name():
    path = write("a.txt", stories("第一章 灯", "第二章 船", "番外 雪", "第三章 桥", "第四章 风"))
    assert default_file_name(Book(path), "1-3") == "a-1-3.html"


def test_long_selections_get_short_names_that_differ():
    book = Book.from_text("".join(journey()))
    names = {default_file_name(book, range(1, stop, 2)) for stop in (290, 300)}
    assert len(names) == 2 and max(map(len, names)) < 70


@pytest.mark.parametrize("name", ["a.pdf", "a.csv", "a.xlsx"])
def test_a_report_under_another_suffix_is_pointed_to_html(tfidf, name):
    assert tfidf("report", SAMPLE, "-o", name).refused("Write to a.html")


def test_it_holds_only_short_quotations_and_nothing_after_until(tfidf):
    page = tfidf("report", SAMPLE, "--until", 6, "-o", "-").out
    assert "青篙渡" in page and Book(SAMPLE).chapters(7)[0]["title"] not in page
    assert "from chapters 1–6" in page
    assert not any(line in page for line in STORY.split() if len(line) > 100)


def test_an_epubs_own_title_heads_the_page_but_does_not_name_the_file(tfidf):
    with ZipFile("download.epub", "w") as epub:
        epub.writestr(
            "META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>'
        )
        epub.writestr(
            "a.opf",
            '<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>雾河/&lt;灯市'
            '</dc:title></metadata><manifest><item id="a" href="a.xhtml"'
            ' media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine>'
            "</package>",
        )
        epub.writestr("a.xhtml", "".join(f"<p>{line}</p>" for line in STORY.splitlines()))
    assert tfidf("report", "download.epub").status == 0
    assert '<h1 lang="zh">雾河/&lt;灯市</h1>' in Path("download.html").read_text("utf-8")


def test_a_books_text_stays_text(visit):
    word = "<x>&坏</x>"
    text = STORY.replace("夜泊青篙渡", MARKUP).replace("阿苇", word)
    book = write("<i>&.txt" if os.name == "posix" else "&.txt", text)
    page = visit(book, "--dict", write("d", f"{word} nr"))
    expect(page.locator("#c0 b")).to_have_text(MARKUP)
    look_up(page, word)
    assert page.locator("img, i, x").count() == 0


# What it says


@emulates
def test_the_tables_have_the_commands_numbers_without_javascript(visit):
    page, book = visit("sample", java_script_enabled=False), Book(SAMPLE)
    assert texts(page, "#c6 td p a") == [row["term"] for row in book.keywords(7, top=8)]
    main = book.main_names(7, top=4) + book.main_names(7, kind="place", top=4)
    assert texts(page, "#c6 td:last-child a") == main
    hero, edge = book.names(kind="person")[0], book.network()[0]
    assert texts(page, ".cast tbody a")[0] == hero["name"]
    assert texts(page, ".cast td")[0] == str(hero["count"])
    assert texts(page, "#network tbody td")[:3] == [*map(str, edge.values())][:3]
    assert page.locator("article").count() == len(book.arcs())
    expect(page.locator("#finder")).to_be_hidden()


@pytest.mark.parametrize("term", ["沉螺湾", pytest.param("犬牙礁", marks=REEF_IS_CUT)])
def test_a_click_shows_a_term_and_its_link_opens_it_again(visit, term):
    page = visit("sample")
    assert term in texts(page, "#c6 td p a")
    page.locator("#c6 td p a", has_text=term).click()
    expect(page.locator("#count")).to_have_text(str(STORY.count(term)))
    assert page.locator("#bars > *").count() == 10
    again = visit("sample", place=page.url[page.url.index("#") :])
    assert texts(again, "#panel") == texts(page, "#panel")


def test_a_page_for_a_selection_is_about_it_throughout(visit):
    page = visit("part")
    assert "59–61, 197" in texts(page, "#scope")[0] and page.title() == "远行 59–61, 197"
    look_up(page, "林风")
    assert texts(page, "#count, #df") == ["12", "4"] and texts(page, ".cast td")[0] == "12"
    assert texts(page, "#panel .axis span") == ["59", "197"]
    assert measure(page, "#bars a", "e.title") == ["59", "60", "61", "197"]
    assert texts(page, "#first a, #quotations cite a") == ["59", "59"]
    assert "住了59天" in texts(page, "blockquote")[0]
    assert all(measure(page, "a[href^='#c']", "Boolean(document.querySelector(e.hash))"))


def test_an_introduction_carries_its_own_chapter(visit):
    page = visit("long")
    row = page.locator(".cast tr", has_text="罗刹")
    assert texts(row, ".first a, q, cite a") == ["40", "她名叫罗刹，住在山里。", "59"]
    assert measure(row, ".first a, cite a", "e.hash") == ["#c39", "#c58"]
    look_up(page, "罗刹")
    assert texts(page, "blockquote, #first a") == ["她名叫罗刹，住在山里。 59", "40"]
    page.locator("#quotations a").click()
    expect(page.locator("tr:target th")).to_have_text("59")


def test_a_keyword_is_quoted_from_the_chapter_or_arc_that_it_was_opened_from(visit):
    page = visit("long")
    for source, words, chapter in [
        ("#c58", "举起铜镜", "59"),
        ("#c33", "箱底有铜镜", "34"),
        ("article:has(#c58) h3", "举起铜镜", "59"),
    ]:
        page.locator(f"{source} a", has_text="铜镜").first.click()
        assert words in texts(page, "blockquote")[0] and texts(page, "#panel cite a")[0] == chapter
        assert measure(page, "#panel cite a", "e.hash")[0] == f"#c{int(chapter) - 1}"


def test_a_timeline_is_written_as_gaps_and_counts():
    assert encode_counts({0: 10, 1: 27, 14: 1, 15: 676}) == "KbB12BbaA"


def test_bars_are_in_proportion_and_open_the_chapter_that_they_show(visit):
    """苏晴 is once in each of 1 to 40, nine times in 197 and three in 198, which share a bar."""
    page = visit("long")
    (path,) = measure(page, ".cast tr:has-text('苏晴') path", "e.getAttribute('d')")
    drawn = {int(x): int(height) for x, height in re.findall(r"M(\d+) 26v-(\d+)", path)}
    assert drawn == dict.fromkeys(range(16), 3) | {78: 26}
    look_up(page, "苏晴")
    heights = measure(page, "#bars > *", "parseFloat(e.style.getPropertyValue('--height')) || 0")
    assert {x: round(height * 0.26) for x, height in enumerate(heights) if height} == drawn
    page.locator("#bars > *").nth(78).click()
    expect(page.locator("tr:target th")).to_have_text("197")


def test_each_entry_of_the_strip_opens_an_arc_with_its_words(visit):
    page = visit("long")
    opened = "document.querySelector(e.parentNode.hash + ' h3').textContent"
    spines = measure(page, ".spines b", f"[e.textContent, {opened}]")
    assert 30 < len(spines) < page.locator("article").count()
    assert all(words and heading.startswith(words) for words, heading in spines)


def test_a_book_with_no_headings_has_no_bars_and_names_its_idf(visit):
    page = visit(write("a.txt", re.sub("第.章.*", "", STORY)))
    page.locator(".cast tbody a").first.click()
    expect(page.locator("blockquote")).to_be_visible()
    assert page.locator(".cast svg, #bars:visible").count() == 0
    assert "general idf" in texts(page, "footer")[0] and "df)" not in texts(page, "footer")[0]


def test_a_name_with_a_space_is_one_person_in_an_arcs_header(visit):
    assert sorted(texts(visit("long"), "#a0 header p a")) == ["Tom Lee", "林风", "苏晴"]


def test_the_panel_says_who_someone_is_and_where_they_matter_most(visit):
    page = visit("long")
    look_up(page, "林风")
    assert texts(page, "#count, #df, #aliases, #first a") == ["901", "300", "阿风", "1"]
    assert texts(page, "#companions a") == ["苏晴", "Tom Lee"]
    page.locator("#companions a").first.click()
    assert texts(page, "#term, #df") == ["苏晴", "42"]
    assert texts(page, "#most a") == ["197 (9)", "198 (3)"]
    page.locator("summary").click()
    assert texts(page, "#every a:visible") == [
        *(f"{n} (1)" for n in range(1, 41)),
        "197 (9)",
        "198 (3)",
    ]


def test_most_in_ranks_exact_counts(visit):
    """Counts from 700 to 714 draw bars of one height, and the busiest chapters come last."""
    text = "".join(f"第{n}章 {TOWNS[n]}\n" + f"林风来了{n}次。\n" * (699 + n) for n in range(1, 16))
    page = visit(write("a.txt", text), "--dict", write("d", "林风 nr"))
    look_up(page, "林风")
    assert texts(page, "#most a") == [f"{n} ({699 + n})" for n in range(15, 3, -1)]


def test_a_term_opened_from_a_row_has_its_count_there_and_is_marked_in_its_quotation(visit):
    page = visit("long")
    page.locator("#c58 td p a", has_text="铜镜").click()
    assert texts(page, "#here:visible, #count") == ["9", "Count in chapter 59: 3"]
    assert texts(page, "mark") == ["铜镜"]
    page.locator("#c249 td:last-child a", has_text="林风").click()
    assert texts(page, "#here-count") == ["3"] and texts(page, "#panel cite a")[0] == "250"
    assert TOWNS[83] in texts(page, "blockquote")[0] and set(texts(page, "mark")) == {"林风"}
    look_up(page, "苏晴")
    expect(page.locator("#here")).to_be_hidden()


@pytest.fixture
def masked_book():
    """The swordsman is 黑衣客 until chapter 4 names him. 砚秋 comes only after that."""
    early = "黑衣客走进屋里。苏晴看着黑衣客。黑衣客笑了，苏晴也笑了。\n" * 4
    late = "沈砚秋走进屋里。苏晴看着沈砚秋。镇北王笑了。\n" * 4 + "\n".join(["天黑了。"] * 60)
    late += "\n" + "砚秋喝了一杯茶。\n" * 5
    write("a.dict", "沈砚秋 nr\n砚秋 nr\n苏晴 nr\n顾砚秋 nr")
    write("a.aliases", "沈砚秋 黑衣客 镇北王 北王")
    meeting = "砚秋看着顾砚秋。\n" * 6
    bodies = [early] * 3 + [late] * 3 + [meeting]
    return write(
        "a.txt",
        "".join(
            f"第{n}章 {TOWNS[n]}\n" + body.replace("。", f"{n}次。")
            for n, body in enumerate(bodies, 1)
        ),
    )


def test_a_page_for_some_chapters_has_no_form_from_the_others(visit, masked_book):
    page = visit(masked_book, "-c", "1-3")
    assert not re.search("砚秋|镇北王", page.content())
    look_up(page, "黑衣客")
    assert texts(page, "#count, #aliases, #perhaps, #companions") == ["36", "", "", "苏晴"]
    assert "黑衣客" in texts(page, "#network text") and "黑衣客" in texts(page, ".cloud text")
    page = visit(masked_book, "-c", "4")
    assert "黑衣客" not in page.content()
    look_up(page, "沈砚秋")
    assert texts(page, "#aliases") == ["镇北王"]  # 北王 is only inside it


def test_perhaps_also_has_the_pages_counts_and_opens_the_other_name(visit, masked_book):
    page = visit(masked_book)
    look_up(page, "沈砚秋")
    assert texts(page, "#perhaps a") == ["砚秋 (21)"]
    page.locator("#perhaps a").click()
    assert texts(page, "#term, #perhaps a") == ["砚秋", "沈砚秋 (72)"]
    page = visit(masked_book, "-c", "4")
    look_up(page, "沈砚秋")
    assert texts(page, "#perhaps a") == ["砚秋 (5)"]


def test_a_list_that_stops_says_so(visit):
    page = visit("long")
    assert texts(page, "#names .limit") == [
        "The 20 most frequent of 100. The search box finds the rest."
    ]
    assert len(search(page, "1-45")) == 30
    assert texts(page, "#results p") == ["The first 30 of 45. Type more to see fewer."]
    assert len(search(page, "1-30")) == 30 and not texts(page, "#results p")


# Search


def test_search_takes_what_the_chapter_option_takes(visit):
    volumes = ["第一卷 上\n", "第一章 灯", "第二章 船", "第三章 桥"]
    volumes += ["第二卷 下\n", "第四章 风 起", "第五章 云", "第六章 雾"]
    path = write("a.txt", stories("楔子", *volumes))
    page, book = visit(path), Book(path)
    items = ["1,3", "2、5-6", "5-", "-2", "2..4", "二到四", "all", "v2", "卷二", "第一卷", "v2.5"]
    for item in [*items, "v1-v2", "楔子,3", "起 风"]:
        labels = [found.split()[0] for found in search(page, item)]
        assert labels == [row["chapter"] for row in book.chapters(item)], item


def test_search_takes_a_pasted_heading(visit):
    page = visit("long")
    for heading in [
        "第59章 路过白荷镇　其二",
        "正文 第五十九回：路過白荷鎮，其二（求月票）",
        "Chapter 59: 路过白荷镇 其二",
        "059.路过白荷镇 其二",
        "第五十九章 另一个版本的标题",
    ]:
        assert search(page, heading) == ["59 路过白荷镇　其二"], heading


def test_an_old_query_is_typed_over_and_a_vain_one_points_to_find(visit):
    page = visit("long")
    for focus in lambda: page.keyboard.press("/"), page.locator("#query").click:
        look_up(page, "苏晴")
        focus()
        page.keyboard.insert_text("没有的话")
        assert texts(page, "#results code") == ["tfidf find BOOK 没有的话"]


def test_search_finds_what_the_book_has_as_people_write_it(visit):
    page, title = visit("long"), "59 路过白荷镇　其二"
    first = {
        **dict.fromkeys(["林風", "阿风", "阿風"], "林风 阿风"),
        **dict.fromkeys(["tomlee", "ＴＯＭ Lee"], "Tom Lee"),
        **dict.fromkeys(["59", "第59章", "第五十九回", "第 ５９ 話", "五十九"], title),
        **dict.fromkeys([title, title[3:], "路過白荷鎮 其二"], title),
        "第二百零一章": "201 路过银竹镇　其三",
        "第十章": "10 路过青杏镇　其一",
    }
    assert {words: search(page, words)[0].replace("\u3000", " ") for words in first} == {
        words: found.replace("\u3000", " ") for words, found in first.items()
    }
    for words in "59-61", "第五十九至六十一回", "59～61":
        assert [found.split()[0] for found in search(page, words)] == ["59", "60", "61"]
    assert search(page, "第400章") == [] and "Not among" in texts(page, "#results")[0]


def test_search_finds_every_name_and_a_volumes_chapter_in_a_traditional_book(visit):
    people = [*map("".join, product("唐趙錢孫李周吳鄭", "閨紅蘭", "臣英"))]  # the table has 40
    text = stories(
        *("第一卷 上\n", "第一章 燈", "第二章 船", "第三章 橋"),
        *("第二卷 下\n", "第一章 風", "第二章 雲", "第三章 霧"),
    )
    path = write("a.txt", text + "來了。".join(people))
    page = visit(path, "--dict", write("d", " nr\n".join([*people, ""])))
    assert sorted(search(page, "臣") + search(page, "英")) == sorted(people)
    assert search(page, "唐闺臣") == ["唐閨臣"]
    assert search(page, "第二卷第三章") == ["v2.3 霧"]


# The reader's place


def test_the_keyboard_alone_finds_a_chapter_and_esc_gives_the_focus_back(visit):
    page = visit("sample")
    page.keyboard.press("/")
    page.keyboard.insert_text("阿苇")
    page.keyboard.press("Enter")
    expect(page.locator("#term")).to_have_text("阿苇")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    expect(page.locator("#query")).to_be_focused()
    search(page, "7")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Escape")
    expect(page.locator("#query")).to_be_focused()
    search(page, "7")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#c6")).to_be_in_viewport()
    (keyword := page.locator("#c6 td a").first).press("Enter")
    expect(page.locator("#panel")).to_be_focused()
    page.keyboard.press("Escape")
    expect(keyword).to_be_focused()


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_typing_scrolls_nothing_and_back_returns_to_the_very_row(visit, screen):
    page = visit("long", viewport=screen)
    page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
    before = page.evaluate("scrollY"), measure(page, "#story tr", "e.getBoundingClientRect().top")
    page.keyboard.press("/")
    page.keyboard.type("280")
    assert page.evaluate("scrollY") == before[0]
    page.keyboard.press("Enter")
    expect(page.locator("#c279")).to_be_in_viewport()
    assert not overlap(*measure(page, "nav, #c279"))
    page.evaluate("history.back()")
    expect(page.locator("#c279")).not_to_be_in_viewport()
    assert measure(page, "#story tr", "e.getBoundingClientRect().top") == before[1]


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_back_from_a_panels_link_returns_to_the_row_and_its_panel(visit, screen):
    page = visit("long", place="#c196", viewport=screen)
    page.locator("#c196 td p a", has_text="苏晴").click()
    top, panel = measure(page, "#c196")[0]["top"], texts(page, "#panel")
    page.locator("#first a").click()
    expect(page.locator("#c0")).to_be_in_viewport()
    page.evaluate("history.back()")
    expect(page.locator("#c196")).to_be_in_viewport()
    expect(page.locator("#panel")).to_be_focused()
    assert abs(measure(page, "#c196")[0]["top"] - top) < 1 and texts(page, "#panel") == panel


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_closed_panels_leave_nothing_for_back_and_do_not_move_the_page(visit, screen):
    page = visit("long", viewport=screen)
    search(page, "20")
    page.keyboard.press("Enter")
    for close in "Escape", "button", "Back":
        page.locator("#c19 td p a").first.click()
        page.locator("#c19 td:last-child a", has_text="林风").dispatch_event("click")
        if close != "Back":
            page.locator("#companions a").first.click()
        place = page.evaluate("scrollBy(0, 300), scrollY")
        if close == "Escape":
            page.keyboard.press("Escape")
        elif close == "button":
            page.locator("#close").click()
        else:
            page.evaluate("history.back()")
        expect(page).to_have_url(re.compile("#c19$"))
        expect(page.locator("#panel")).to_be_hidden()
        assert page.evaluate("scrollY") == place
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_be_in_viewport()


def test_a_page_that_was_loaded_with_a_panel_closes_it_for_good(visit):
    page = visit("long", place="#w0")
    page.locator("#companions a").first.click()
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile("html$"))
    expect(page.locator("#panel")).to_be_hidden()


def test_back_from_a_second_jump_to_one_chapter_returns_to_the_place(visit):
    page = visit("long")
    for row in "#c9", "#c99":
        page.locator(row).scroll_into_view_if_needed()
        search(page, "280")
        page.keyboard.press("Enter")
        expect(page.locator("#c279")).to_be_in_viewport()
    page.evaluate("history.back()")
    expect(page.locator("#c99")).to_be_in_viewport()


# Screens and paper


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_long_dotted_names_are_whole_in_the_strip_and_the_network(visit, screen):
    people = [
        f"{given}·亚历山德罗维奇·别林斯基" for given in ("尼古拉", "米哈伊尔", "彼得", "瓦西里")
    ]
    text = ""
    for n in range(12):
        hero, friend = people[n // 3], people[n // 3 - 1]
        text += f"第{n + 1}章 路\n" + f"{hero}来了。\n" * 9 + f"{hero}看着{friend}。\n"
    names = write("d", " nr\n".join([*people, ""]))
    page = visit(write("a.txt", text), "--dict", names, viewport=screen)
    assert set(texts(page, ".spines b")) & set(people)
    assert not any(measure(page, ".spines :is(a, b)", "e.scrollHeight > e.clientHeight"))
    (frame,) = measure(page, "#network svg")
    labels = measure(page, "#network text")
    assert len(labels) == 4 and min(label["height"] for label in labels) >= 11
    assert all(frame["left"] <= box["left"] and box["right"] <= frame["right"] for box in labels)
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


def test_the_strip_says_that_it_scrolls_only_where_it_does(visit):
    page = visit("long", viewport=PHONE)
    expect(page.locator("#top .hint")).to_be_visible()
    page.set_viewport_size(LAPTOP)
    expect(page.locator("#top .hint")).to_be_hidden()


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_panel_hides_neither_the_network_nor_the_link_in_use(visit, screen):
    page = visit("sample", viewport=screen)
    page.locator("#network svg").evaluate("e => e.scrollIntoView({block: 'end'})")
    page.locator("#network circle").first.click()
    assert not overlap(*measure(page, "#network svg, #panel:visible"))
    for selector in "#c6 td:last-child a", "#network td a":
        (link := page.locator(selector).last).evaluate("e => e.scrollIntoView({block: 'end'})")
        link.click()
        assert not overlap(*measure(link, "xpath=."), *measure(page, "#panel"))
    page.locator("#c2 a").first.focus()
    for _ in range(30):
        page.keyboard.press("Tab")
        assert not overlap(*measure(page, "main :focus, #panel:visible"))


def test_on_a_phone_links_are_large_enough_to_touch_and_words_to_read(visit):
    page = visit("long", viewport=PHONE)
    cloud = measure(page, ".cloud a:visible", "parseFloat(getComputedStyle(e).fontSize)")
    assert len(cloud) == 30 and min(cloud) >= 16 and max(cloud) > 2 * min(cloud)
    links = measure(page, "nav > a, main a:not(svg a)")
    assert min(min(box["width"], box["height"]) for box in links) >= 32
    look_up(page, "苏晴")
    boxes = measure(page, "#panel :is(p a, cite a, summary, button):visible")
    assert len(boxes) == 8 and min(min(box["width"], box["height"]) for box in boxes) >= 44


@pytest.mark.parametrize(
    ("media", "width"), [("screen", 1024), pytest.param("print", 718, marks=emulates)]
)
def test_the_strip_is_one_whole_row_on_a_laptop_and_on_a4(visit, media, width):
    page = visit("long", viewport={"width": width, "height": 800})
    page.emulate_media(media=media)
    boxes = measure(page, ".spines li")
    assert len({box["top"] for box in boxes}) == 1
    assert boxes[-1]["right"] <= measure(page, ".spines")[0]["right"] + 1


@pytest.mark.parametrize(
    "book", [STORY, STORY[STORY.index("第十章") :], "。"], ids=["ten", "one", "none"]
)
def test_it_fits_the_screen(visit, book):
    page = visit(write("a.txt", book))
    for width in 390, 800, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@emulates
def test_paper_is_white_and_keeps_an_arcs_number_with_its_words(visit):
    page = visit("sample", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 26, 23)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("nav")).to_be_hidden()
    for height in range(200, 300, 20):  # columns break as pages do
        page.add_style_tag(
            content=f"#story {{ columns: 1; column-fill: auto; height: {height}px }}"
        )
        assert measure(page, ".span", "e.offsetLeft") == measure(page, "h3 + p", "e.offsetLeft")


# The cloud


def test_a_whole_books_cloud_has_its_hero_and_says_what_the_sizes_mean(visit, reports, tfidf):
    page, book = visit("long"), reports["long"].with_name("远行.txt")
    assert texts(page, ".cloud text")[0] == "林风"
    assert "everyday Chinese" in texts(page, ".cloud figcaption")[0]
    tfidf("keywords", book, "-o", "whole.svg")
    assert next(iter(sizes_in("whole.svg"))) == "林风"
    assert "everyday Chinese" in Path("whole.svg").read_text("utf-8")
    tfidf("keywords", book, "-c", 59, "-o", "part.svg")
    assert "林风" not in sizes_in("part.svg")
    assert "fewer of the book" in Path("part.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "word", "weight"), [("keywords", "term", "score"), ("names", "name", "count")]
)
def test_a_cloud_is_an_svg_whose_heavier_words_are_larger(tfidf, command, word, weight):
    rows = tfidf(command, SAMPLE, "-c", 7, "--format", "json").rows
    assert tfidf(command, SAMPLE, "-c", 7, "-o", "a.svg").status == 0
    sizes = [sizes_in("a.svg")[row[word]] for row in sorted(rows, key=lambda row: row[weight])]
    assert sizes == sorted(sizes) and sizes[0] < sizes[-1]


@REEF_IS_CUT
def test_the_reef_is_the_largest_word_in_the_cloud_of_its_chapter(tfidf):
    assert tfidf("keywords", "--scoring", "tfidf", SAMPLE, "-c", 7, "-o", "a.svg").status == 0
    sizes = sizes_in("a.svg")
    assert max(sizes, key=sizes.get) == "犬牙礁"


def test_no_two_words_of_a_cloud_overlap(browser, tfidf):
    book = write("a.txt", STORY.replace("阿苇", "WWW&<Mm>"))
    tfidf("keywords", book, "--dict", write("d", "WWW&<Mm>"), "-o", "a.svg")
    page = browser.new_page()
    page.goto(Path("a.svg").absolute().as_uri())
    boxes = page.evaluate(
        "[...document.querySelectorAll('text')].map(t => DOMRect.fromRect(t.getBBox()).toJSON())"
    )
    assert len(boxes) == 61 and not any(overlap(a, b) for a, b in combinations(boxes, 2))
