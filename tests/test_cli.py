import csv
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SAMPLE, chapters, finish, start, write
from rich.cells import cell_len

from tfidf import __version__

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")

QUESTIONS = {
    "keywords -c 1": "chapter rank term score count df",
    "keywords": "chapter rank term score count df",
    "keywords --merge --context": "chapter rank term score count df context",
    "chapters": "chapter kind number title characters line",
    "chapters --text": "chapter kind number title characters line text",
    "matrix -c 1": "chapter term count tf df idf score",
    "find 灯": "chapter line left match right",
    "trend 灯 阿苇": "chapter term count",
    "search 双鲤灯": "rank chapter title score snippet",
    "similar": "chapter other similarity shared",
    "similar -c 1": "chapter other similarity shared",
    "compare -c 1": "term g2 count count_against df df_against",
    "build-idf": "book documents terms",
}
HOSTILE = '=1+1[/red]:smile:\x1b[31m\x9b\u202e\t"\\'


def ask(tfidf, question, book, *more):
    command, *rest = question.split()
    return tfidf(command, book, *rest, *more)


@pytest.fixture
def hostile():
    body = f'"灯{HOSTILE}双鲤灯\u2028阿苇，@灯。\n'
    return write(
        "a.txt",
        "".join(
            f"第{n}章 {HOSTILE}\n{body}{word}。\n" for n, word in enumerate(["渡船", "钥匙"], 1)
        ),
    )


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_format_has_the_same_columns_and_rows_whatever_the_text(tfidf, hostile, question):
    out = {
        f: ask(tfidf, question, hostile, "--format", f).out for f in ("tsv", "csv", "json", "jsonl")
    }
    columns, rows = QUESTIONS[question].split(), json.loads(out["json"])
    assert rows and all(list(row) == columns for row in rows)
    assert [json.loads(line) for line in out["jsonl"].splitlines()] == rows
    assert len(out["tsv"].splitlines()) == len(rows) + 1
    for form, delimiter in (("tsv", "\t"), ("csv", ",")):
        header, *lines = csv.reader(io.StringIO(out[form]), delimiter=delimiter)
        assert header == columns
        assert [len(line) for line in lines] == [len(columns)] * len(rows)
        assert not any(cell.lstrip().startswith(("=", "@")) for line in lines for cell in line)
    out["table"] = ask(tfidf, question, hostile, "--format", "table").out
    assert not any(char in text for char in "\x1b\x9b\u202e" for text in out.values())


def test_markup_stays_text_and_json_keeps_it_exactly(tfidf, hostile):
    assert "=1+1[/red]:smile:" in tfidf("keywords", hostile, "-c", 1, "--format", "table").out
    assert HOSTILE in tfidf("chapters", hostile, "--text", "--format", "json").rows[0]["text"]


@pytest.mark.parametrize("width", [60, 80, 120])
@pytest.mark.parametrize("question", sorted(QUESTIONS.keys() - {"chapters --text"}))
def test_every_view_fits_the_terminal(tfidf, monkeypatch, question, width):
    monkeypatch.setenv("COLUMNS", str(width))
    book = write("a.txt", SAMPLE.read_text("utf-8"))
    lines = ask(tfidf, question, book, "--format", "table").out.splitlines()
    assert len(lines) > 1 and max(map(cell_len, lines)) <= width


def test_the_outline_has_a_line_of_keywords_for_each_chapter(tfidf):
    lines = tfidf("keywords", SAMPLE, "-c", "1-2", "--format", "table").out.splitlines()
    assert len(lines) == 5
    assert "夜泊青篙渡" in lines[0] and "双鲤灯" in lines[1]


def test_the_heat_map_shows_which_chapters_belong_together(tfidf):
    book = write("a.txt", chapters("灯笼和渡船。", "灯笼，渡船。", "钥匙。", "镜子。", "石桥。"))
    lines = tfidf("similar", book, "--format", "table").out.splitlines()
    assert lines[1:4] == ["1 │  ██      │", "2 │██        │", "3 │          │"]


def test_a_whole_book_merged_gives_its_mutual_information(tfidf):
    book = write("a.txt", chapters("灯笼。", "渡船。", "钥匙。", "镜子。", "石桥。"))
    shown = " ".join(tfidf("keywords", book, "--merge", "--format", "table").out.split())
    assert "mutual information 2.322 bits" in shown and "--idf general" in shown  # log2(5)


@posix
def test_a_piped_list_serves_a_whole_library_and_is_not_remembered(tfidf):
    write("shelf/甲.txt", "灯笼和渡船。")
    write("shelf/乙.txt", "灯笼和钥匙。")
    run = start("matrix", "shelf", "--stopwords", "/dev/stdin", stdin=subprocess.PIPE)
    out = finish(run, "灯笼").out
    assert "渡船" in out and "灯笼" not in out
    assert tfidf("build-idf").status == 0


@posix
@pytest.mark.parametrize(
    ("arguments", "piped", "terms"),
    [
        ("a.txt b.txt --stopwords /dev/stdin", "灯笼", [1, 1]),
        ("/dev/stdin", "灯笼和渡船。", [2]),
    ],
)
def test_build_idf_reads_a_pipe_only_once(arguments, piped, terms):
    write("a.txt", "灯笼和渡船。")
    write("b.txt", "灯笼和钥匙。")
    run = start("build-idf", *arguments.split(), "-o", "out.json", stdin=subprocess.PIPE)
    assert finish(run, piped).status == 0
    assert [row["terms"] for row in json.loads(Path("out.json").read_text("utf-8"))] == terms


@pytest.mark.parametrize(
    ("name", "opening"),
    [("o.CSV", "\ufeffchapter,"), ("o.json", '[\n{"'), ("o.jsonl", '{"'), ("o.txt", "chapter\t")],
)
def test_output_follows_the_suffix(tfidf, name, opening):
    assert tfidf("keywords", SAMPLE, "-o", name).out == ""
    assert Path(name).read_text("utf-8").startswith(opening)


@pytest.mark.parametrize("target", ["a.txt", "link", "a.dict", "idf"])
def test_output_never_overwrites_an_input(tfidf, target):
    for name, text in {"a.txt": "灯笼。", "a.dict": "灯笼", "idf": "灯笼 1"}.items():
        write(name, text)
    os.link("a.txt", "link")
    before = Path(target).read_bytes()
    assert tfidf("keywords", "a.txt", "--idf", "idf", "-o", target).refused("input")
    assert target == "idf" or tfidf("build-idf", "a.txt", "--export", target).refused("input")
    assert Path(target).read_bytes() == before


def test_an_interrupted_write_leaves_the_old_file(tfidf, monkeypatch):
    def interrupted(stream, *_):
        stream.write("half")
        raise KeyboardInterrupt

    monkeypatch.setitem(sys.modules["tfidf.output.formats"].WRITERS, "tsv", interrupted)
    old = write("out.tsv", "old")
    with pytest.raises(KeyboardInterrupt):
        tfidf("chapters", SAMPLE, "-o", old)
    assert (old.read_text(), os.listdir()) == ("old", ["out.tsv"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("keywords none.txt", "looked in|corpora/"),
        ("keywords empty.txt", "empty"),
        ("keywords binary.txt", "not a text file"),
        ("keywords huge.txt", "256 MiB"),
        ("keywords folder", "no .txt"),
        ("keywords a.txt -c 3", "Nearest: 2, 1"),
        ("keywords a.txt -c m1", "not counted"),
        ("keywords a.txt --heading (", "regular expression"),
        ("keywords a.txt --dict none", "Cannot read"),
        ("keywords a.txt --k1 nan", "--k1"),
        ("keywords a.txt --top -1", "--top"),
        ("keywords a.txt -o folder/no/x.csv", "Cannot write"),
        ("keywords a.txt -o folder", "Cannot write"),
        ("build-idf --export x", "one BOOK"),
        ("build-idf --raw", "Name the books"),
        ("keywords a.txt -o a.xlsx", "a.csv"),
        ("build-idf a.txt --export x -o x", "same file"),
    ],
)
def test_bad_input_gets_one_clear_message(tfidf, arguments, words):
    write("a.txt", "书名\n" + chapters("灯笼。", "渡船。"))
    write("empty.txt", " \n")
    Path("binary.txt").write_bytes(bytes(range(256)) * 64)
    with open("huge.txt", "wb") as sparse:
        sparse.truncate(257 * 2**20)
    Path("folder").mkdir()
    assert tfidf(*arguments.split()).refused(*words.split("|"))


def test_a_name_is_looked_up_in_corpora(tfidf):
    write("corpora/甲.txt", "灯笼。")
    assert "灯笼" in tfidf("keywords", "甲.txt").out
    assert "灯笼" in tfidf("keywords", "甲").out


def test_version(tfidf):
    assert tfidf("--version").out == f"tfidf {__version__}\n"


def test_standard_input_and_utf8_whatever_the_locale(cache):
    run = start(
        "keywords", "-", stdin=subprocess.PIPE, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "双鲤灯" in finish(run, SAMPLE.read_text("utf-8")).out
    assert not cache.exists()


def test_the_original_jieba_is_silent_and_keeps_out_of_the_temp_folder(tmp_path):
    (tmp_path / "tmp").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp"), "PYTHONWARNINGS": "default"}
    result = finish(start("keywords", SAMPLE, "--segmenter", "jieba", env=environment))
    assert (result.status, result.err, os.listdir(tmp_path / "tmp")) == (0, "", [])


@pytest.mark.parametrize("form", ["tsv", "table"])
def test_a_closed_pipe_ends_quietly(form):
    with start("matrix", SAMPLE, "--format", form) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == ("", 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        result = finish(start("chapters", SAMPLE, stdout=full))
    assert (result.status, result.err.count("\n")) == (2, 1)


@posix
def test_ctrl_c_ends_without_a_traceback():
    os.mkfifo("pipe")
    run = start("keywords", "pipe")
    with open("pipe", "w"):  # returns once the run is reading
        run.send_signal(signal.SIGINT)
        result = finish(run)
    assert (result.status, result.err.strip()) == (130, "")
