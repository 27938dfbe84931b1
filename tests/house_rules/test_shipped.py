"""The sets that come with D10."""

from tests.kit.armoury import armed, scenario


def test_heroic():
    game = armed("d10").do("house heroic", "round", "set Ana hp=1")
    assert game.pools("Bo")["ap"] == 3
    said = game.do("Ana: attack Bo roll=1").said
    assert "+2 last stand" in said
    assert game.last["damage"] == 3


def test_gritty():
    game = armed("d10").do("house gritty", "Ana: attack Bo roll=10", "!Ana: attack Bo roll=10")
    assert "−1 follow-up" in game.said
    assert "Cy (shaken)" in game.do("damage Bo 99").said


def test_they_are_only_for_d10():
    assert "Unknown" in armed("ugm").refusal("house heroic")


def test_one_is_switched_on_in_the_app_and_copied_to_edit(play, home):
    desk = play(scenario("d10")).press("o", "heroic")
    assert "A third AP each round" in desk.text
    desk.press("enter", "enter")
    assert desk.encounter.fight.book.ap_per_round == 3
    copy = home / "library/house-rules/heroic.yaml"
    assert not copy.exists()
    desk.press("enter", "c")
    copy.write_text(copy.read_text().replace("ap_per_round: 3", "ap_per_round: 4"))
    assert "copy it" not in desk.press("escape", "o", "heroic", "enter").bar
    assert desk.press("enter").encounter.fight.book.ap_per_round == 4
