"""Chinese for people, English for programs, and what differs on Windows."""

import errno
import io
import os
import re
import sys
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from builders import QUESTIONS, ROOT, SAMPLE, finish, start, write

from tfidf.cli import run
from tfidf.messages import LOCALE, user_language

CATALOGUE = LOCALE / "zh" / "LC_MESSAGES" / "tfidf.po"
VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"


def translations():
    with CATALOGUE.open("rb") as stream:
        return [message for message in read_po(stream) if message.id]


def in_chinese(*arguments):
    return finish(start(*arguments, env=os.environ | {"LANGUAGE": "zh_TW"}))


def test_every_message_has_a_translation_with_the_same_fields():
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    methods = [("**.py", "python"), ("**.html", "jinja2")]
    found = extract_from_dir(ROOT / "src", methods, keywords={"_": None, "notice": None})
    ours = {m.id: m.string for m in translations() if "click" not in m.auto_comments}
    assert {message for _, _, message, _, _ in found} == ours.keys()
    assert [text for text, zh in ours.items() if not zh or fields(text) != fields(zh)] == []


def test_the_compiled_catalogue_is_up_to_date():
    def table(messages):
        return {
            str(m.id[0] if m.pluralizable else m.id): m.string[0] if m.pluralizable else m.string
            for m in messages
            if m.id
        }

    with CATALOGUE.with_suffix(".mo").open("rb") as stream:
        assert table(read_mo(stream)) == table(translations())


@pytest.mark.parametrize(
    ("variables", "windows", "wanted"),
    [
        ({"LANG": "zh_CN.UTF-8"}, None, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LANGUAGE": "en:zh"}, None, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh"}, None, "zh"),
        ({}, None, "en"),
        ({}, 0x0804, "zh"),
        ({}, 0x0404, "zh"),
        ({}, 0x0409, "en"),
        ({"LANGUAGE": "en"}, 0x0804, "en"),
    ],
)
def test_the_language_is_the_systems_unless_a_variable_says(
    monkeypatch, variables, windows, wanted
):
    for name in VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: windows)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(
        "tfidf.messages.sys", SimpleNamespace(platform="win32" if windows else "linux")
    )
    assert user_language() == wanted


@pytest.mark.parametrize(
    "line",
    [
        "",
        "names -h",
        "nmes",
        "keywords",
        "compare 书",
        "keywords 书 --tpo 1",
        "keywords 书 -n",
        "keywords 书 -n 甲",
        "keywords 书 -n -1",
        "keywords 书 --format 甲",
        "keywords 书 --raw=1",
        "keywords 无",
    ],
)
def test_help_and_errors_have_no_english_sentence(line):
    result = in_chinese(*line.split())
    said = result.out + result.err
    assert re.search("[一-鿿]{4}", said)
    assert not re.search(r"\b(Usage|Error|Options|Commands|Try|Missing|No|not|is|the|an?)\b", said)


@pytest.mark.parametrize("question", ["keywords -c 1", "chapters", "names"])
def test_tables_are_in_chinese_and_machine_formats_in_english(tfidf, question):
    command, *rest = question.split()
    assert in_chinese(command, SAMPLE, *rest).out == tfidf(command, SAMPLE, *rest).out
    table = in_chinese(command, SAMPLE, *rest, "--format", "table").out
    assert not any(
        column in table for column in [*QUESTIONS[question].split(), "person"] if column != "df"
    )


def test_a_cached_notice_and_the_report_follow_the_language(tfidf):
    path = write("a.txt", SAMPLE.read_text("utf-8") + "\ufffd" * 9)
    assert "garbled" in tfidf("keywords", path).err
    assert "乱码" in in_chinese("report", path).err
    page = Path("a.html").read_text("utf-8")
    assert '<html lang="zh-Hans">' in page and "人物关系" in page


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["书.txt"], "keywords 书.txt"),
        (["我的 书.epub", "72"], 'keywords "我的 书.epub" --chapter 72'),
        (["书.txt", "-c", "72"], "keywords 书.txt -c 72"),
        (["书.txt", "names"], "names 书.txt"),
        (["keywords", "书.txt", "72"], "keywords 书.txt --chapter 72"),
        (["arcs", "书.txt", "3", "5", "--count", "2"], "arcs 书.txt --count 2 --chapter 3,5"),
    ],
)
def test_a_first_try_is_told_the_command_that_was_meant(tfidf, typed, meant):
    assert tfidf(*typed).refused(f"tfidf {meant}\n")


def test_several_books_are_told_to_use_their_folder(tfidf):
    assert tfidf("keywords", "甲.txt", "乙.txt").refused("folder")


def test_windows_wildcards_are_expanded(monkeypatch, capsys):
    write("甲.txt", "灯笼。")
    write("乙.txt", "渡船。")
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["tfidf", "build-idf", "*.txt", "--no-header"])
    assert (run(), capsys.readouterr().out.count("\n")) == (0, 2)


def test_a_closed_pipe_on_windows_is_quiet(monkeypatch, capsys):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

        def fileno(self):
            return spare.fileno()

    with open(os.devnull, "w") as spare:
        monkeypatch.setattr(sys, "stdout", Closed())
        assert (run(["chapters", str(SAMPLE)]), capsys.readouterr().err) == (0, "")


def test_a_book_that_powershell_turned_into_question_marks(tfidf):
    Path("a.txt").write_bytes(SAMPLE.read_text("utf-8").encode("ascii", "replace"))
    assert tfidf("keywords", "a.txt").refused("PowerShell", "-o")


@pytest.mark.parametrize("option", ["-chapter", "——chapter", "－－chapter"])
def test_an_option_with_the_wrong_dashes_is_corrected(tfidf, option):
    assert tfidf("keywords", "a.txt", option, 7).refused("tfidf keywords a.txt --chapter 7\n")


@pytest.mark.parametrize("command", ["find", "trend"])
def test_words_with_commas_between_them_get_a_hint(tfidf, command):
    assert "put spaces between them" in tfidf(command, SAMPLE, "阿苇，蒲岚").err


def test_the_caption_and_the_report_do_not_call_an_extra_a_chapter():
    path = write(
        "a.txt", "楔子\n那年冬天，刺客来了。\n" + SAMPLE.read_text("utf-8").partition("\n")[2]
    )
    caption = in_chinese("keywords", path, "-c", 1, "--format", "table").out.splitlines()[-1]
    assert caption.startswith("共 10 章，另有附篇 1 篇") and not re.search("[a-z]", caption)
    page = in_chinese("report", path, "-o", "-").out
    assert "<dt>章节</dt><dd>10</dd>" in page and "<dt>附篇</dt><dd>1</dd>" in page
