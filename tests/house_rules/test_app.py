"""House rules, by the keys."""

from tests.house_rules.trying import with_traits
from tests.kit.armoury import scenario


def test_the_world_rules_are_searched_changed_and_marked(play):
    desk = play(scenario("snapshot")).press("o", "cost.aimed", "enter", "6", "enter")
    assert desk.encounter.fight.book.cost["aimed"] == [6]
    desk.press(*["backspace"] * 10, "*")
    assert "6*" in desk.text
    assert "cost.snap" not in desk.text


def test_a_set_is_switched_on_and_an_edit_is_noticed(play, shelf):
    desk = play(scenario("d10")).press("o", "tuesday", "enter", "enter")
    assert desk.encounter.fight.book.ap_per_round == 3
    assert "cutters" not in desk.press("escape", "o").text
    shelf("tuesday", "options: {ap_per_round: 4}")
    assert "edited" in desk.press("escape", "o").text
    desk.press("tuesday", "enter", "enter")
    assert desk.encounter.fight.book.ap_per_round == 4


def test_use_is_offered_only_to_a_unit_that_has_something_to_use(play):
    desk = play(with_traits("uwom", "pray: {when: used, roll: 1D, do: 'say got {rolled}'}"))
    assert "J use" in desk.bar
    assert "Ana (pray): 1D" in desk.press("J").bar
    assert "got 4" in desk.press("4").text
    assert "J use" not in desk.command("next").bar


def test_what_is_used_up_is_on_the_sheet_and_no_longer_offered(play):
    desk = play(with_traits("ugm", "wish: {when: used, limit: once a fight, do: say wished}"))
    assert "wished" in desk.press("J").text
    assert "J use" not in desk.bar
    assert "used 1 time" in desk.press("i").text
