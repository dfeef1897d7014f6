"""Questions about a folder of several books."""

from builders import chapters, write

from tfidf import Book


def test_each_book_of_a_library_has_its_own_aliases():
    write("shelf/甲.txt", "行者来了。")
    write("shelf/乙.txt", "行者走了。")
    assert Book("shelf").keywords("甲") == []
    write("shelf/甲.aliases", "孙悟空 行者")
    (keyword,) = Book("shelf").keywords("甲", context=True)
    assert (keyword["term"], keyword["context"]) == ("孙悟空", "行者来了。")
    assert [row["chapter"] for row in Book("shelf").find("孙悟空")] == ["甲"]


def test_a_library_searches_no_matter():
    write(
        "shelf/甲.txt",
        "目录\n第1章 灯笼\n第2章 渡船\n" + chapters("灯笼亮了。" * 9, "雨停了。" * 9),
    )
    write("shelf/乙.txt", "渡船来了。")
    assert {row["line"] for row in Book("shelf").find("灯笼")} == {5}
    assert list(Book("shelf").find("目录")) == []


def test_a_library_spells_terms_as_the_books_in_question_do():
    for name, text in {"a": "燈籠和鑰匙。", "b": "灯笼。", "c": "钥匙。", "d": "渡船。"}.items():
        write(f"shelf/{name}.txt", text)
    assert [row["term"] for row in Book("shelf").compare("b", "c")] == ["灯笼", "钥匙"]
    assert {row["term"] for row in Book("shelf").keywords("b,c", merge=True)} == {"灯笼", "钥匙"}
