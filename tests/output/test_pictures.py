"""Pictures as files. Tests that draw a PNG skip where there is no Chinese font."""

import re
import struct
import zlib
from functools import partial
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py
from builders import SAMPLE, write

from tfidf.output.pictures.network import chord_diagram
from tfidf.output.pictures.png import has_chinese_font
from tfidf.output.pictures.svg import render_svg
from tfidf.output.pictures.timelines import trend_picture

COMMANDS = ["keywords", "names", "network", "trend 陶见秋 灯"]
needs_font = pytest.mark.skipif(not has_chinese_font(), reason="there is no Chinese font")


def draw(tfidf, line, path):
    command, *rest = line.split()
    return tfidf(command, SAMPLE, *rest, "-o", path)


def texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def png_chunks(path):
    """Return the data of each type of chunk, having checked every checksum."""
    data = Path(path).read_bytes().removeprefix(b"\x89PNG\r\n\x1a\n")
    chunks = {}
    while data:
        end = 8 + int.from_bytes(data[:4])
        assert zlib.crc32(data[4:end]) == int.from_bytes(data[end : end + 4])
        chunks[data[4:8]] = chunks.get(data[4:8], b"") + data[8:end]
        data = data[end + 4 :]
    return chunks


def trend_svg(counts, term="灯笼"):
    rows = [{"chapter": str(n), "term": term, "count": count} for n, count in enumerate(counts, 1)]
    return render_svg(trend_picture(rows), "书")[0]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_picture_names_its_book_and_chapters_and_can_be_drawn_again(tfidf, line):
    assert draw(tfidf, line, "a.svg").status == 0
    assert "陶见秋" in "".join(texts(Path("a.svg").read_bytes()))
    assert draw(tfidf, f"{line} -c 2-4", "a.svg").status == 0
    assert texts(Path("a.svg").read_bytes())[-1].startswith("雾河灯市, chapters 2–4 · ")


@needs_font
@pytest.mark.parametrize("line", COMMANDS)
def test_a_png_is_on_white_and_fit_to_print(tfidf, line):
    assert draw(tfidf, line, "a.PNG").status == 0
    chunks = png_chunks("a.PNG")
    assert int.from_bytes(chunks[b"IHDR"][:4]) >= 2400
    assert round(struct.unpack(">IIB", chunks[b"pHYs"])[0] * 0.0254) == 300
    assert zlib.decompress(chunks[b"IDAT"])[1:5] == b"\xff" * 4  # the first pixel, as RGBA


@needs_font
def test_our_own_png_is_replaced(tfidf):
    assert [draw(tfidf, line, "a.png").status for line in ("names", "network")] == [0, 0]


def test_another_png_is_kept(tfidf):
    photo = resvg_py.svg_to_bytes('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    Path("a.png").write_bytes(photo)
    assert draw(tfidf, "names", "a.png").refused("not earlier output")
    assert Path("a.png").read_bytes() == photo


@pytest.mark.parametrize("has_latin_font", [False, True])
def test_a_missing_chinese_font_is_named(tfidf, monkeypatch, has_latin_font):
    fonts = list(map(str, Path("/usr/share/fonts").rglob("DejaVuSans.ttf"))) * has_latin_font
    if has_latin_font and not fonts:
        pytest.skip("DejaVu Sans is not installed")
    renderer = partial(resvg_py.svg_to_bytes, skip_system_fonts=True, font_files=fonts)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", renderer)
    assert draw(tfidf, "names", "a.png").refused("Install Noto Sans CJK SC")
    assert not Path("a.png").exists()
    assert draw(tfidf, "names", "a.svg").status == 0


def test_a_refused_suffix_names_those_that_work(tfidf):
    assert draw(tfidf, "network", "a.jpg").refused("Try .png, .svg, .tsv")
    assert draw(tfidf, "arcs", "a.png").refused("Try .tsv")
    assert draw(tfidf, "network --format csv", "a.png").refused("leave out --format")


def test_a_book_with_nobody_in_it_says_so(tfidf):
    assert tfidf("network", write("a.txt", "灯笼。"), "-o", "a.svg").status == 0
    assert "No two people" in Path("a.svg").read_text("utf-8")


def test_a_trends_bars_are_in_proportion_and_its_axes_are_labelled():
    svg = trend_svg([40, 0, 10, 20])
    bars = re.findall(r"M(\d+) 26v-([\d.]+)", svg)
    assert bars == [("0", "26"), ("2", "6.5"), ("3", "13")]
    assert texts(svg)[:-1] == ["灯笼 (70 in all)", "40", "0", *"1234", "chapter", "count"]


def test_a_long_trend_has_round_labels_and_says_that_its_bars_are_merged():
    *labels, caption = texts(trend_svg([1] * 1000))
    assert labels[3:-2] == [str(number) for number in range(100, 1001, 100)]
    assert "highest count" in caption


def test_any_term_stays_text():
    assert texts(trend_svg([0], "<a>&\x1b\udcff"))[0] == "<a>&\\u001b? (0 in all)"


@pytest.mark.parametrize("size", [2, 7, 24, 70])
def test_long_names_in_a_network_are_neither_clipped_nor_overprinted(size):
    people = [f"{chr(0x4E00 + n)}列克谢·费奥多罗维奇·沃尔科夫" for n in range(size)]
    names = [{"name": name, "count": 5} for name in people]
    edges = [{"source": people[0], "target": name, "weight": 3} for name in people[1:]]
    nodes, _chords, box = chord_diagram(names, edges)
    assert len(nodes) == size
    for node in nodes:
        assert abs(node.label_x) + 17 * len(node.name) <= box.width / 2
        assert abs(node.label_y) + 17 <= box.height / 2
    for a, b in combinations(nodes, 2):
        assert a.anchor != b.anchor or abs(a.label_y - b.label_y) >= 22


def test_a_trend_picture_says_which_term_the_book_lacks(tfidf):
    said = tfidf("trend", SAMPLE, "陶见秋", "飞碟", "-o", "a.svg").err
    assert "飞碟 was not found" in said and "陶见秋" not in said
