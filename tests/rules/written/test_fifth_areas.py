"""Fifth edition on a map: cones, lines, reach, and spells that go on."""

import pytest

from tests.support import Game
from tracker.engine.order import Order


def field(weapons, *places, **mage):
    """Mira stands at C3, and each orc is named for its square."""
    units = [{"name": "Mira", "side": "party", "at": "C3", "initiative": 20, "weapons": weapons}]
    units[0] |= mage
    units += [
        {"name": f"Orc{at}x", "side": "foes", "at": at, "hp": 99, "initiative": 1} for at in places
    ]
    return Game({"rules": "fifth", "map": "........\n" * 5, "units": units})


def hurt(game):
    return {unit.at for unit in game.fight.units.values() if game.board().tally(unit.id)} - {"C3"}


@pytest.mark.parametrize(
    ("spell", "aim", "caught"),
    [
        ("Burning hands", "D3", {"D3", "E2", "F4"}),
        ("Burning hands", "H3", {"D3", "E2", "F4"}),
        ("Lightning bolt", "D3", {"D3", "G3"}),
        ("Lightning bolt", "D4", {"D4", "E5"}),
    ],
)
def test_a_cone_or_a_line_runs_out_from_its_caster(spell, aim, caught):
    game = field(spell, "B3", "D3", "D4", "E2", "E5", "F4", "G3").do(f"attack {aim}")
    assert (hurt(game), game.pools("Mira")["hp"]) == (caught, 10)


def test_auto_aims_a_cone_where_it_catches_most():
    assert hurt(field("Burning hands", "B3", "E2", "E3").do("auto")) == {"E2", "E3"}


def test_one_who_is_out_of_reach_is_listed_as_that_and_is_no_default():
    asked = field("Mace", "E3").question(Order("attack", guided=True))
    assert (asked.default, asked.choices[0].detail) == (None, "out of reach")
    assert field("Mace, Bow", "E3").question(Order("attack", guided=True)).default == "#u2"


def test_a_reaction_is_not_offered_to_the_one_whose_turn_it_is():
    asked = field("Mace", "D3").question(Order("reaction", guided=True))
    assert [each.label for each in asked.choices] == ["OrcD3x"]


def test_a_sustained_spell_takes_one_slot_while_it_is_kept_up():
    game = field("Moonbeam", "F3", counters="2nd 2").do("attack F3", "attack G3")
    assert game.pools("Mira")["2nd"] == 1
    assert game.do("concentrate off", "attack F3").pools("Mira")["2nd"] == 0


def test_a_cure_asks_for_a_friend_though_a_blast_is_in_hand():
    asked = field("Fireball, Cure wounds", "E3").question(Order("cure", guided=True))
    assert [each.label for each in asked.choices] == ["Mira"]


def test_a_blast_of_no_size_takes_a_list_on_a_map_too():
    asked = field("Bane", "D3", "E3").question(Order("attack", guided=True))
    assert asked.kind == "units"


def test_one_who_is_felled_as_it_leaves_lies_where_it_was():
    game = field("Mace", "D3", hero=True, hp=1).do("move A1")
    assert game.do("OrcD3x: reaction Mira roll=19").unit("Mira")["at"] == "C3"


def test_a_dash_doubles_a_move_and_one_who_disengages_earns_no_attack():
    game = field("Mace", "D3", speed=5).do("dash", "disengage", "move A3")
    assert (game.unit("Mira")["at"], game.json()["reminders"]) == ("A3", [])


def test_one_who_dodges_is_hard_to_hit_until_its_next_turn():
    game = field("Mace", "D3").do("dodge", "next", "attack Mira roll=19,2")
    assert "miss" in game.said
    assert "dodging" not in game.do("next", "next").status("Mira")


def test_the_prone_crawl_or_pay_to_stand_and_the_grappled_stay():
    game = field("Mace", "H5").do("condition Mira prone")
    assert "15 is the most" in game.refusal("move G3")
    assert "15 is the most" in game.do("stand").refusal("move G3")
    assert "cannot move" in game.do("condition Mira grappled").refusal("move D3")


def test_bless_is_given_to_several_and_ends_with_a_reminder_at_the_next_spell():
    game = field("Bless, Hold person", "E3").do("add Bo side=party at=B3", "Mira: cure Mira,Bo")
    assert game.status("Bo") == ["blessed"]
    assert "Bless ends" in game.do("Mira: attack OrcE3x").json()["reminders"][0]
    assert game.status("Bo") == []


def test_one_beyond_a_cones_length_is_out_of_reach():
    assert field("Mace, Burning hands", "G3").question(Order("attack", guided=True)).default is None


def test_an_opportunity_attack_is_first_on_the_one_who_leaves():
    game = field("Mace", "D3").do("add Bo side=party at=D4", "Mira: move A1")
    first = game.question(Order("reaction", "OrcD3x", guided=True)).choices[0]
    assert (first.label, first.detail) == ("Mira", "leaving")


def test_the_gm_is_told_how_many_attacks_are_left():
    game = field("Mace", "D3", attacks=2).do("attack OrcD3x")
    assert game.json()["reminders"] == ["Mira has 1 of its 2 attacks left."]
    assert game.do("attack OrcD3x").json()["reminders"] == []


def test_one_who_is_freed_in_its_turn_may_then_move():
    game = field("Mace", "H5").do("condition Mira grappled", "round", "clear Mira")
    assert game.do("move A1").unit("Mira")["at"] == "A1"


def walled(weapons, at):
    """A wall runs down the east of column C, with a gap in row 3."""
    game = field(weapons, at)
    return game.do("map edge C1:C2 e wall", "map edge C4:C5 e wall")


def test_an_opportunity_attack_needs_no_line_to_where_its_target_went():
    game = walled("Mace", "D3").do("move B5")
    assert game.question(Order("reaction", "OrcD3x", guided=True)).default == "#u1"
    assert game.do("OrcD3x: reaction Mira roll=2").unit("Mira")["at"] == "B5"


def test_a_wall_stops_an_aura_and_an_opportunity_attack():
    game = walled("Spirit guardians", "D3").do("concentrate Spirit guardians")
    game.do("move C5", "set OrcD3x at=D5")
    assert game.do("move B5").json()["reminders"] == []
    assert "Spirit guardians" not in game.do("next").said


@pytest.mark.parametrize(("other", "advantage"), [("B3", True), ("H5", False)])
def test_auto_takes_pack_tactics_beside_an_ally(other, advantage):
    game = field("Mace", "D3", other).do('set OrcD3x advantage_from="Pack Tactics"')
    assert (" of " in game.do("next", "auto").said.splitlines()[0]) == advantage


def test_auto_drops_no_spell_whose_slots_are_gone():
    game = field("Guiding bolt, Dagger", "H5", counters="1st 1").do("auto")
    assert not any(each.dropped for each in game.fight.units["u1"].carried)


def test_auto_gets_up_before_it_attacks():
    assert "prone" not in field("Mace", "D3").do("condition Mira prone", "auto").status("Mira")


def test_pack_tactics_gives_a_victim_no_advantage_on_a_save():
    game = field("Mace", "D3", "B3", hp=50)
    game.do('set OrcD3x advantage_from="Pack Tactics" weapons="Sacred flame"', "next", "auto")
    assert ("dex save" in game.said, "advantage" in game.said) == (True, False)


def aimed_at_first(game):
    pointing = game.question(Order("attack", guided=True)).pointing
    return pointing.preview(pointing.start)


def test_a_blast_starts_with_its_edge_on_a_foe_who_is_near_its_caster():
    assert aimed_at_first(field("Fireball", "D3")) == "It would catch OrcD3x."


def test_where_it_would_have_to_catch_a_friend_it_starts_near_the_fight_and_not_far_off():
    game = field("Shatter", "A1").do("set Mira at=B2")
    assert aimed_at_first(game) == "It would catch nobody."
    assert max(game.question(Order("attack", guided=True)).pointing.start) == 4
