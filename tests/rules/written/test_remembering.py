"""Values are remembered, and `auto` weighs only some of an action's names. Neither may show."""

import pytest

from tests.rules.written.games import LEAST, playing

WEAPONS = [{"name": "axe"}, {"name": "maul", "heft": 2}]
SECTIONS = {
    "numbers": {"limit": 5},
    "fields": {"luck": 0, "skills": "table", "resist": "list", "rival": "unit"},
    "weapon": {"heft": 1},
    "values": {"doubled": "luck * 2"},
    "conditions": ["dazed"],
    "range": {"bands": {"near": 2, "far": 20}, "start": "far"},
    "actions": {"mark": {"target": "enemy", "turn": "no", "do": "set rival to target"}},
}


@pytest.mark.parametrize(
    ("holds", "changes"),
    [
        ("doubled > limit", ["set Ann luck=3"]),
        ("limit < 5", ["option limit 4"]),
        ("hurt", ["damage Ann 1"]),
        ("skills.lore > 0", ["set Ann skills.lore=1"]),
        ('"fire" in resist', ["set Ann resist=fire"]),
        ("dazed", ["condition Ann dazed"]),
        ("weapon.heft > 1", ["Ann: draw maul"]),
        ("rival.luck > 0", ["Ann: mark Bo", "set Bo luck=1"]),
        ("enemies_within(2) > 0", ["range Ann Bo near"]),
        ("round > 1", ["round"]),
        ("side_size > 1", ["add Cy side=us"]),
    ],
)
def test_a_status_follows_whatever_it_names(holds, changes):
    game = playing({"weapons": WEAPONS}, statuses={"marked": holds}, **SECTIONS)
    for change in changes:
        assert "marked" not in game.fight.units["u1"].statuses
        game.do(change)
    assert "marked" in game.fight.units["u1"].statuses


@pytest.mark.parametrize(("luck", "attacks"), [(0, False), (1, True)])
@pytest.mark.parametrize(
    "weighed", [{"auto": "last"}, {"refuse": {"No.": "not last"}}, {"cost": "11 - last hp"}]
)
def test_auto_weighs_a_name_that_follows_from_others(weighed, luck, attacks):
    lets = {"first": "luck", "idle": "hp", "last": "first * 2"}
    attack = LEAST["actions"]["attack"] | {"let": lets} | weighed
    game = playing({"luck": luck}, fields={"luck": 0}, actions={"attack": attack})
    assert ("Ann attacks" in game.do("auto").said) == attacks


def test_the_order_follows_a_field_and_a_world_rule():
    sections = {"numbers": {"luck_counts": 1}, "fields": {"luck": 0}}
    game = playing({"luck": 2}, {"luck": 1}, turns={"order": "luck * luck_counts"}, **sections)
    orders = [game.do(each).fight.order for each in ("set Bo luck=3", "option luck_counts -1")]
    assert orders == [["u2", "u1"], ["u1", "u2"]]
