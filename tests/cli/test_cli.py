import csv
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from builders import QUESTIONS, SAMPLE, chapters, finish, start, write
from rich.cells import cell_len

from tfidf import Book, Scoring, __version__

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")

HOSTILE = '=1+1[/red]:smile:\x1b[31m\x9b\u202e\t"\\'


def ask(tfidf, question, book, *more):
    command, *rest = question.split()
    return tfidf(command, book, *rest, *more)


@pytest.fixture
def hostile():
    body = f'"灯{HOSTILE}双鲤灯\u2028阿苇，@灯。\n'
    body += "阿苇对陶见秋笑道：“好。”陶见秋问阿苇。陶见秋说。阿苇说。\n" * 4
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
    table = tfidf("keywords", book, "--merge", "--scoring", "tfidf", "--format", "table").out
    shown = " ".join(table.split())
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
    old = write("out.tsv", "chapter\tterm\tcount\n")
    with pytest.raises(KeyboardInterrupt):
        tfidf("chapters", SAMPLE, "-o", old)
    assert (old.read_text(), os.listdir()) == ("chapter\tterm\tcount\n", ["out.tsv"])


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
        ("keywords a.txt --k1 1e308", "--k1"),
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
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGHUP", 129), ("SIGTERM", 143)])
def test_a_signal_ends_the_run_without_a_traceback(name, status):
    os.mkfifo("pipe")
    run = start("keywords", "pipe")
    with open("pipe", "w"):  # returns once the run is reading
        run.send_signal(getattr(signal, name))
        result = finish(run)
    assert (result.status, result.err.strip()) == (status, "")


@pytest.mark.parametrize("suffix", ["png", "DOCX", "pdf", "gexf", "md"])
def test_a_format_that_we_do_not_write_is_refused(tfidf, suffix):
    assert tfidf("matrix", SAMPLE, "-o", f"a.{suffix}").refused("cannot write")
    assert tfidf("build-idf", SAMPLE, "--export", f"a.{suffix}").refused("cannot write")
    assert not os.listdir()


@posix
@pytest.mark.parametrize("target", ["/dev/stdout", "/dev/fd/1", "link"])
def test_output_to_a_descriptor_keeps_what_its_file_had(target):
    os.symlink("/dev/stdout", "link")
    with write("log", "earlier\n").open("a") as log:
        assert finish(start("chapters", SAMPLE, "-o", target, stdout=log)).status == 0
    assert Path("log").read_text("utf-8").startswith("earlier\nchapter\t")


@posix
def test_a_looping_link_is_an_error(tfidf):
    os.symlink("loop", "loop")
    assert tfidf("chapters", SAMPLE, "-o", "loop").refused("Cannot write")


@posix
def test_closed_streams():
    closed = finish(start("chapters", SAMPLE, preexec_fn=lambda: os.close(1)))
    assert closed.refused("Standard output is closed") and closed.err.count("\n") == 1
    silent = finish(start("keywords", write("a.txt", "灯笼。"), preexec_fn=lambda: os.close(2)))
    assert (silent.status, silent.out[:7]) == (0, "chapter")


@posix
def test_a_run_killed_while_writing_leaves_no_draft():
    script = (
        "import os, pathlib, tfidf.atomic\n"
        "with tfidf.atomic.atomic_write(pathlib.Path('out.tsv')) as stream:\n"
        "    stream.write(bytes(99999)); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert not os.listdir()


def test_a_usage_error_prints_no_escape_codes(tfidf):
    result = tfidf("keywords", "a.txt", "--b\x1b[31m")
    assert result.refused("[31m") and "\x1b" not in result.err


def test_one_chapter_has_no_table_to_export(tfidf):
    assert tfidf("build-idf", write("a.txt", "灯笼。"), "--export", "a.idf").refused("one chapter")
    assert not Path("a.idf").exists()


BM25 = Scoring("bm25", 0.5, 0.1)


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("keywords -c 2 -n 3 --scoring smooth", lambda b: b.keywords(2, top=3, scoring="smooth")),
        ("keywords --scoring bm25 --k1 0.5 --b 0.1", lambda b: b.keywords(scoring=BM25)),
        ("keywords --idf general", lambda b: b.keywords(scoring=Scoring("story", idf="general"))),
        ("matrix -c 2 --scoring bm25 --k1 0.5 --b 0.1", lambda b: b.matrix(2, scoring=BM25)),
        ("similar -c 2 -n 3 --k1 0.5 --b 0.1", lambda b: b.similar(2, top=3, scoring=BM25)),
        ("similar --scoring tfidf", lambda b: b.similar(scoring="tfidf")),
        (
            "search 灯 -c 2- -n 3 --k1 0.5 --b 0.1",
            lambda b: b.search("灯", chapter="2-", top=3, k1=0.5, b=0.1),
        ),
        ("compare -c 1 --against 2 -n 3", lambda b: b.compare(1, 2, top=3)),
        ("find 灯 -c 2 -c 4", lambda b: b.find("灯", chapter=[2, 4])),
        ("trend 灯 -c 2", lambda b: b.trend("灯", chapter=2)),
    ],
)
def test_every_option_reaches_the_question(tfidf, line, question):
    rows = ask(tfidf, line, SAMPLE, "--format", "json").rows
    assert rows == list(question(Book(SAMPLE)))


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--min-length 3", {"min_length": 3}),
        ("--no-stopwords", {"default_stopwords": False}),
        ("--segmenter whitespace", {"segmenter": "whitespace"}),
        ("--raw", {"raw": True}),
        ("--heading ^第[一五]章", {"heading": "^第[一五]章"}),
        ("--stopwords list", {"stopwords": "list"}),
        ("--aliases list", {"aliases": "list"}),
    ],
)
def test_every_setting_reaches_the_book(tfidf, flags, options):
    write("list", "阿苇 鲁奎")
    rows = tfidf("matrix", SAMPLE, *flags.split(), "--format", "json").rows
    assert list(Book(SAMPLE).matrix()) != rows == list(Book(SAMPLE, **options).matrix())


def test_export_follows_the_scoring(tfidf):
    lines = tfidf("build-idf", SAMPLE, "--export", "-", "--scoring", "bm25").out.splitlines()
    assert {w: float(idf) for w, idf in map(str.split, lines)} == Book(SAMPLE).idf(scoring="bm25")


def test_files_with_the_names_of_openccs_own_are_not_read():
    for name in "t2s.json", "TSPhrases.ocd2", "TSCharacters.ocd2":
        write(name, "[]")
    assert "燈籠" in finish(start("keywords", write("a.txt", "燈籠亮了。"))).out


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_warning_that_cannot_be_written_loses_no_rows():
    with open("/dev/full", "w") as full:
        result = finish(start("keywords", write("a.txt", "灯笼。"), stderr=full))
    assert result.status == 0 and "灯笼" in result.out


@pytest.mark.parametrize("command", ["find", "trend", "search"])
def test_exit_status_is_greps(tfidf, command):
    assert [tfidf(command, SAMPLE, term).status for term in ("双鲤灯", "芭蕉", " ")] == [0, 1, 2]
