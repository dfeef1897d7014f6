"""The manual's examples print what it says, and its reference lists what there is."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import warnings
from inspect import Signature, signature
from pathlib import Path

import pytest
from builders import QUESTIONS, ROOT, SAMPLE

from tfidf import Book
from tfidf.cli.program import tfidf as program
from tfidf.settings import Options

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
PYTHON = ROOT / "docs" / "python.md"
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")
COUNTING = program.commands.keys() - {"chapters", "find", "trend", "search"}


def examples():
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                language = "zh_CN" if "zh-CN" in page.name else "en"
                yield pytest.param(
                    command, output, language, id=f"{page.name}-{command.split()[1]}"
                )


def table(heading):
    section = REFERENCE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [row.split(" | ") for row in re.findall(r"^\| (`.*) \|$", section, re.MULTILINE)]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """One folder for all examples, so that each novel is indexed once."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "corpora").mkdir()
    for path in SAMPLE, *SAMPLE.parent.glob("西游记.[ad]*"):  # with the guide's word lists
        shutil.copy(path, folder / "corpora")
    return folder


@pytest.mark.parametrize(("command", "output", "language"), list(examples()))
def test_an_example_prints_what_is_shown(command, output, language, project, request):
    for program_name in {"bash", *re.findall(r"\| (\w+)", command)}:
        if not shutil.which(program_name):
            pytest.skip(f"needs {program_name}")
    if (book := command.split()[2].removesuffix(".txt")) != SAMPLE.stem:
        shutil.copyfile(request.getfixturevalue("novels") / f"{book}.txt", project / f"{book}.txt")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shown = subprocess.run(
        ["bash", "-c", command if "|" in command else f"{command} --format table"],
        cwd=project,
        env=os.environ
        | {"PATH": path, "TFIDF_CACHE_DIR": str(project / "cache"), "LANGUAGE": language},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert [line.rstrip() for line in shown.stdout.splitlines()] == output.splitlines()


def test_the_python_page_runs():
    shutil.copy(SAMPLE, ".")
    with warnings.catch_warnings(action="ignore"):  # jieba's
        failed, attempted = doctest.testfile(str(PYTHON), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_python_page_has_the_signature_of_everything_public():
    def written(name):
        if not callable(member := getattr(Book, name)):
            return name
        parameters = signature(member).parameters.values()
        bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
        return name + str(Signature(bare)).replace("'", '"')

    page = PYTHON.read_text("utf-8")
    public = [written(name) for name in vars(Book) if not name.startswith("_")]
    assert sorted(re.findall(r"^\| `(.*?)` \|", page, re.MULTILINE)) == sorted(public)
    assert f"`Book{written('__init__').removeprefix('__init__')}`" in page
    assert [option for option in Options.__annotations__ if f"`{option}`" not in page] == []


def test_the_reference_has_every_command_with_its_columns():
    listed = {row[0].strip("`").split()[0]: row[2].replace(",", "") for row in table("Commands")}
    assert listed.keys() == program.commands.keys()
    for question, columns in QUESTIONS.items():
        added_by_an_option = " " + question.rpartition(" --")[2] if "--" in question else ""
        assert columns.replace(added_by_an_option, "") == listed[question.split()[0]]


def test_the_reference_gives_each_option_to_the_commands_that_have_it():
    listed = set()
    for flags, scope, _ in table("Options"):
        named = set(re.findall(r"`(.*?)`", scope)) | (COUNTING if "counting" in scope else set())
        commands = program.commands.keys() - named if scope.startswith("all") else named
        listed |= {(name, flag) for name in commands for flag in re.findall(r"`(-[\w-]+)", flags)}
    real = {
        (name, flag)
        for name, command in program.commands.items()
        for parameter in command.params
        for flag in parameter.opts
        if flag.startswith("-")
    }
    assert listed == real


@pytest.mark.parametrize("name", program.commands)
def test_help_has_an_example(tfidf, name):
    assert f"Example: tfidf {name} " in tfidf(name, "--help").out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*pytest$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")
