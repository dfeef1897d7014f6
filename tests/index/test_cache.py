import os
import pickle
import shutil
import zlib
from pathlib import Path
from typing import NamedTuple
from unittest.mock import Mock

import pytest
from builders import SAMPLE, chapters, counts, finish, start, write

import tfidf.index.build
import tfidf.index.cache
from tfidf import Book, TfidfError
from tfidf.index.cache import BookCache


@pytest.fixture
def builds(monkeypatch):
    """The texts of each book that gets segmented."""
    seen, segment_book = [], tfidf.index.build.segment_book

    def spy(texts, *arguments, **options):
        seen.append(texts)
        return segment_book(texts, *arguments, **options)

    monkeypatch.setattr(tfidf.index.build, "segment_book", spy)
    return seen


def entries(cache):
    return [path for path in cache.rglob("*") if path.is_file()]


def test_a_second_run_builds_nothing(builds):
    assert Book(SAMPLE).keywords() == Book(SAMPLE).keywords()
    assert len(builds) == 1


def test_a_cached_run_loads_no_heavy_library():
    Book(SAMPLE).keywords()
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = finish(start("keywords", SAMPLE, "-c", 3, "--format", "table", env=environment)).err
    assert "rich" in imports
    assert not any(name in imports for name in ("jieba", "chardet", "opencc"))


def test_an_edit_of_the_same_size_and_date_is_seen():
    path = write("a.txt", "钥匙丢了。")
    before = path.stat()
    assert counts(Book(path)) == {"钥匙": 1}
    write(path, "镜子丢了。")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert counts(Book(path)) == {"镜子": 1}


def test_a_change_of_list_or_settings_is_seen(builds, monkeypatch):
    path = write("a.txt", "钥匙和镜子。")
    for stop, left in (("钥匙", "镜子"), ("镜子", "钥匙")):
        write("a.stopwords", stop)
        assert counts(Book(path)) == {left: 1}
    assert len(counts(Book(path, raw=True))) == 2
    assert len(builds) == 3


@pytest.mark.parametrize(
    ("changed", "rebuilt"),
    [
        ("terms/rules.py", True),
        ("terms/data/titles.tsv", True),
        ("cli/options.py", False),
        ("locale/zh_CN/tfidf.po", False),
    ],
)
def test_a_change_of_code_is_seen_if_it_can_shape_the_counts(builds, monkeypatch, changed, rebuilt):
    monkeypatch.setattr(
        tfidf.index.cache, "_code_checksum", tfidf.index.cache._code_checksum.__wrapped__
    )
    monkeypatch.setattr(tfidf.index.cache, "PACKAGE", Path("package"))
    for source in ("1", "2", "2"):
        write(f"package/{changed}", source)
        counts(Book(write("a.txt", "钥匙。")))
    assert len(builds) == 1 + rebuilt


@pytest.mark.parametrize("library", ["rjieba", "jieba", "OpenCC", "chardet"])
def test_an_upgraded_library_is_seen(builds, monkeypatch, library):
    monkeypatch.setattr(
        tfidf.index.cache, "_code_checksum", tfidf.index.cache._code_checksum.__wrapped__
    )
    counts(Book(path := write("a.txt", "钥匙。")))
    write(f"site/{library}-99.dist-info/METADATA", f"Name: {library}\nVersion: 99\n")
    monkeypatch.syspath_prepend(Path("site").absolute())
    counts(Book(path))
    assert len(builds) == 2


@pytest.mark.parametrize("folder", [False, True])
def test_the_split_follows_heading_and_encoding(folder):
    path = write("shelf/甲.txt", "第1章 盘丝洞\n灯笼亮了，渡船来了。\n@ 乙\n镜子破了。", "gbk")
    book = path.parent if folder else path
    size = len("".join(path.read_text("gbk").split()))
    assert Book(book).chapters(text=True)[0]["characters"] <= size
    assert Book(book, encoding="latin-1").chapters()[0]["characters"] > size
    with pytest.raises(TfidfError, match="No line matches"):
        Book(book).chapters() and Book(book, heading="^无").chapters()


def test_a_file_that_changes_while_in_use_is_refused():
    book = Book(write("a.txt", "钥匙。"))
    write("a.txt", "镜子。")
    with pytest.raises(TfidfError, match="changed while it was in use"):
        book.keywords()


def test_entries_do_not_pile_up(cache):
    for n in range(1, 9):
        counts(Book(write("a.txt", "钥匙。" * n), min_length=n))
    assert len(entries(cache)) == 5


def test_the_draft_of_a_killed_run_is_cleared_away(cache):
    counts(Book(SAMPLE))
    draft = write(entries(cache)[0].with_name(".tfidf-left.tmp"), "half")
    os.utime(draft, (0, 0))
    counts(Book(SAMPLE, raw=True))
    assert not draft.exists()


def test_any_flipped_bit_or_cut_is_noticed(cache):
    path = write("a.txt", chapters("钥匙和镜子。", "渡船。"))
    right = counts(Book(path))
    for entry in entries(cache):
        data = entry.read_bytes()
        for at in range(0, len(data), 23):
            for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
                entry.write_bytes(damaged)
                assert counts(Book(path)) == right


def test_loading_runs_no_code_even_with_a_right_checksum(cache):
    class Trap:
        def __reduce__(self):
            return os.mkdir, ("ran",)

    right, trap = counts(Book(SAMPLE)), pickle.dumps(Trap())
    for entry in entries(cache):
        entry.write_bytes(trap + zlib.crc32(trap).to_bytes(4))
    assert counts(Book(SAMPLE)) == right
    assert not Path("ran").exists()


def test_an_unusable_folder_costs_only_speed(tfidf, monkeypatch):
    right = tfidf("keywords", SAMPLE).out
    monkeypatch.setenv("TFIDF_CACHE_DIR", str(write("file", "") / "cache"))
    result = tfidf("keywords", SAMPLE)
    assert (result.status, result.out) == (0, right)
    assert tfidf("build-idf", SAMPLE).refused("TFIDF_CACHE_DIR")


def test_an_entry_that_a_racing_run_holds_open_is_no_failure(monkeypatch):
    cache = BookCache(SAMPLE)
    assert cache.store("index", "inputs", 1, {})
    monkeypatch.setattr(Path, "replace", Mock(side_effect=PermissionError))
    assert cache.store("index", "inputs", 1, {})
    assert not cache.store("index", "other inputs", 2, {})


def test_racing_runs_all_get_the_answer(tfidf, cache):
    results = [finish(run) for run in [start("keywords", SAMPLE) for _ in range(4)]]
    assert {(r.status, r.out, r.err) for r in results} == {(0, tfidf("keywords", SAMPLE).out, "")}
    assert len(entries(cache)) == 2


def test_adding_a_book_to_a_library_segments_only_that_book(builds, cache):
    write("shelf/甲.txt", "灯笼和渡船。")
    write("shelf/乙.txt", "燈籠和鑰匙。")
    counts(Book("shelf"))
    write("shelf/丙.txt", "镜子和灯笼。")
    grown = list(Book("shelf").matrix())
    assert len(builds) == 3
    assert [row["term"] for row in grown if row["df"] == 3] == ["灯笼", "燈籠", "灯笼"]
    shutil.rmtree(cache)
    assert list(Book("shelf").matrix()) == grown


def test_bare_build_idf_remembers_settings_forgets_the_gone_and_survives_the_bad(tfidf, builds):
    assert len(counts(Book(write("raw.txt", "因为七个灯笼。"), raw=True))) == 3
    counts(Book(gone := write("gone.txt", "渡船。")))
    gone.unlink()
    write("corpora/bad.txt", "")
    result = tfidf("build-idf", "--no-header")
    assert (result.status, result.out) == (2, "raw.txt\t1\t1\n")
    assert "Forgot" in result.err and "gone.txt" in result.err and "bad.txt is empty" in result.err
    assert len(builds) == 4
    assert counts(Book("raw.txt", raw=True)) != counts(Book("raw.txt")) and len(builds) == 4
    write("corpora/bad.txt", "渡船。")
    result = tfidf("build-idf", "--no-header")
    assert (result.status, result.out.count("\n"), result.err) == (0, 2, "")


def test_no_workers_start_for_a_short_part_of_a_long_book(monkeypatch):
    monkeypatch.setattr("tfidf.index.build.MAX_BLOCK_LENGTH", 6000)
    monkeypatch.setattr("tfidf.process_pool.process_map", lambda *_: pytest.fail("workers started"))
    assert Book(SAMPLE, processes=True, until=2).keywords(1)


def test_worker_processes_give_the_same_result(monkeypatch, cache):
    monkeypatch.setattr("tfidf.terms.cutting.MAX_BLOCK_LENGTH", 6000)
    monkeypatch.setattr("tfidf.index.build.MAX_BLOCK_LENGTH", 6000)
    alone = list(Book(SAMPLE).matrix())
    shutil.rmtree(cache)
    assert list(Book(SAMPLE, processes=True).matrix()) == alone


def test_bare_build_idf_keeps_the_heading_that_a_book_needs(tfidf):
    counts(Book(write("a.txt", "@甲\n灯笼。\n@乙\n渡船。"), heading="^@", raw=True))
    assert tfidf("build-idf", "--no-header").out == "a.txt\t2\t2\n"


def test_build_idf_names_the_book_that_a_warning_is_about(tfidf):
    write("corpora/甲.txt", chapters("灯笼亮了。" * 9, "渡船来了。" * 9 + "\n" + "\ufffd" * 9))
    assert "甲.txt: Chapter 2 is garbled" in tfidf("build-idf").err


class FormerRecord(NamedTuple):
    size: int


def test_bare_build_idf_knows_the_books_that_another_version_cached(tfidf):
    path = write("a.txt", "@甲\n灯笼。\n@乙\n渡船。")
    assert BookCache(path).store("index-old", "inputs", [FormerRecord(1)], {"heading": "^@"})
    assert tfidf("build-idf", "--no-header").out == "a.txt\t2\t2\n"
