"""Adding to a unit's lists with `+=`."""

import pytest

from tests.kit.armoury import armed, every_game


@every_game
def test_a_weapon_is_added_after_those_that_it_has(rules):
    game = armed(rules).do("set Ana ammo=1")
    name = next(iter(game.library.section("weapons")))
    game.do(f'set Ana,Bo weapons+="{name}"')
    ana, bo, _ = game.fight.units.values()
    assert [each.name for each in ana.carried] == ["Gun", "Sabre", "Bomb", name]
    assert ana.carried[0].rounds == 1 and bo.carried[-1].name == name


def test_a_counter_is_added_and_the_others_stay_as_spent():
    game = armed("ugm").do("counter Ana luck 2", "Ana: spend luck", 'set Ana counters+="fate 3"')
    assert [game.pools("Ana")[each] for each in ("luck", "fate")] == [1, 3]
    assert "same name" in game.refusal('set Ana counters+="luck 1"')


@pytest.mark.parametrize(
    "typed", ["slots 4/0/2 night", "Spell slots 4 / 0 / 2 night", "4/0/2 night"]
)
def test_slots_are_typed_as_they_are_said(typed):
    game = armed("ugm").do(f'set Ana counters="luck 1, {typed}"')
    found = [(each.name, each.full, each.refill) for each in game.fight.units["u1"].counters]
    assert found == [("luck", 1, None), ("1st", 4, "night"), ("3rd", 2, "night")]


def test_a_counter_copied_from_the_screen_is_not_taken_for_slots():
    assert "Write luck 2" in armed("ugm").refusal('set Ana counters="luck 2/2"')
