"""An answer goes to the question that was asked, whoever was passed over before it."""

from tests.support import saved

HURT = {"upp": "999777", "str": 8}


def stats(fight, name):
    unit = next(each for each in fight.fight.units.values() if each.name == name)
    return tuple(unit.body)


def test_a_players_stats_are_not_taken_by_the_foe_before_them():
    units = [{"name": "Foe", "side": "foes", **HURT}, {"name": "Osk", "side": "party", **HURT}]
    fight = saved({"rules": "ugm", "units": units}, interactive=True)
    fight.do("damage Foe,Osk 2")
    assert "Osk" in fight.waiting.question.prompt
    fight.answer("STR")
    assert fight.waiting is None
    assert (stats(fight, "Foe"), stats(fight, "Osk")) == ((8, 9, 7), (6, 9, 9))


def test_a_players_die_is_not_taken_by_the_foe_before_them():
    fight = saved({"rules": "snapshot", "units": []}, interactive=True)
    fight.do("muster units=[{name: Foe, side: foes}, {name: Osk, side: party}]")
    assert "Osk" in fight.waiting.question.prompt
    fight.answer("6")
    assert fight.waiting is None
    assert fight.fight.units["u2"].initiative == 6
