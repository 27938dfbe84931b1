"""Adding to a unit's lists with `+=`."""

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
