"""What is no story by its position goes, and story in the same positions stays."""

import pytest
from builders import chapters, counts, story, write

from tfidf import Book
from tfidf.text.cleaning import clean


def four_chapters(top="", foot=""):
    bodies = (top + story(n).rstrip() + foot for n in range(4))
    return Book(write("a.txt", chapters(*bodies)))


@pytest.mark.parametrize(
    ("top", "foot"),
    [
        ("《雨夜行》 作者：柳南枝\n", ""),
        ("青藤斋出品\n", ""),
        ("雨夜行 柳南枝 著\n", ""),
        ("文/柳南枝\n", ""),
        ("", "\n更多好看的小说，尽在青藤斋。"),
        ("", "青藤斋"),
        ("", "\n上一页 | 回到书架 | 下一页"),
        ("", "\n青藤斋提醒您：夜深了，早点休息。"),
        ("", "[青藤斋 www.example.com]百度搜索“青藤斋小说网”手机阅读：m.example.com"),
        ("", "\n![渡口的地图](images/map(1).png)"),
        ("", "（摆渡的小船——译者注）"),
        ("", "\n感谢芝士年糕等灌溉了营养液的小天使"),
        ("", "\n南窗 · 作家说\n孩子病了。"),
        ("", "\n南窗｜作家说：\n当个作家真难。"),
        ("", "\n【作家说】\n孩子病了。"),
        ("", "\n作家的话：\n孩子病了。"),
        ("", "\n作家说：\n这两天卡文，见谅。\n月底了，求月票。"),
        ("", "\n今天发烧，请假一天。\n欠的章节周末补上。"),
        ("", "\n今天请假，整理一下大纲。"),
        ("", "\n请假条\n明天补两章，各位读者见谅。"),
    ],
)
def test_boilerplate_changes_no_count(top, foot):
    assert counts(four_chapters(top, foot)) == counts(four_chapters())


def test_a_phrase_beside_an_address_goes_from_the_middle_of_a_chapter():
    bodies = (
        f"{story(n)}他捡起{thing}，青藤斋 example.com 好书不断\n{story(n)}"
        for n, thing in enumerate(["灯笼", "钥匙", "铜镜"])
    )
    found = counts(Book(write("a.txt", chapters(*bodies))))
    assert found.keys() >= {"灯笼", "钥匙", "铜镜"}
    assert found.keys().isdisjoint({"青藤", "青藤斋", "好书"})


@pytest.mark.parametrize(
    ("top", "foot"),
    [
        ("渡口\n", ""),
        ("艾莉亚\n", ""),
        ("长安城 大理寺\n", ""),
        ("", "\n林风合上小说，熄了灯。"),
        ("", "\n林风把作品放回书架，不再阅读。"),
        ("上午9时15分\n", ""),
        ("", "\n欲知后事如何，且听下回分解。"),
        ("", "\n宿主：林风\n等级 3"),
        ("", "\n“我就是作者。”"),
        ("", "\n【火球（注：每天只能用一次）】"),
        ("", "\n请假条\n老师，我病了。"),
        ("", "\n她今天请假了，读者的来信没有人拆。"),
        ("", "\n作家说：\n雾散了。\n林风拔出了枪。"),
        ("", "\n作家說。\n林風拔出了槍。"),
        ("", "\n“凶手就是王德海。”\n作家说。"),
        ("", "\n沉默良久 作家说……\n感谢你，我的读者。"),
        ("", "\n作家说：\n我卡文了。\n林风拔出了枪。"),
        ("", "\n作家放下了笔。\n作家说\n雾散了。"),
        ("", "\n作家留下一张纸条。\n作家的话：\n钥匙在井里。"),
        ("", "\n那位作家说：\n雾散了。"),
        ("", "\n作家说：\n“凶手就是王德海。”\n林风拔出了枪。"),
        ("", "\n林风今天请假，没来上班。\n苏晴翻开教学大纲，里面夹着一封遗书。"),
        ("", "\n我今天请假去了医院。\n在走廊里看了一章《红楼梦》。\n父亲死在那天夜里。"),
        ("", "\n馆长今天请假。\n一位读者撕掉了那本日记。"),
    ],
)
def test_story_at_the_edge_of_every_chapter_stays(top, foot):
    assert {row["removed"] for row in four_chapters(top, foot).chapters(removed=True)} == {""}


def test_a_partly_garbled_line_loses_its_advert_too():
    text = chapters("灯笼亮了。" + "\ufffd" * 9 + "。最新章节尽在青藤斋", "渡船来了。" * 30)
    assert counts(Book(write("a.txt", text))) == {"灯笼": 1, "渡船": 30}


def test_a_short_chapter_about_a_day_off_stays():
    assert clean(["请假\n林风一早去了县城。\n苏晴在家里看了两章书。"])[0].removed == []


def test_a_line_that_has_the_chapters_title_in_it_stays():
    texts = [f"{name}\n{story(n)}\n{name}之墓" for n, name in enumerate(["林风", "苏晴", "王德海"])]
    assert [chapter.removed for chapter in clean(texts)] == [[], [], []]
