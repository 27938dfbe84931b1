"""Figures: their defaults, initiative, wounds, corrections and scales."""

import pytest

from tests.rules.uwom.melee import FRIEND, SPEARS, by_pools, melee, scenario, sheet
from tests.support import Game, saved
from tracker.engine.roster.muster import entry_for


def hp(game, name):
    return next(line.value for line in sheet(game, name) if line.label == "HP")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("", "4 of 4"),
        ("hd=0", "4 of 4"),
        ("hd=3", "12 of 12"),
        ("hp=9", "9 of 9"),
        ("full_hp=9", "9 of 9"),
        ("hp=4 full_hp=9", "4 of 9"),
    ],
)
def test_hp_are_filled_in_and_travel_with_a_party(fields, expected):
    game = Game({"rules": "uwom"}).do(f"add Al {fields}")
    entry = entry_for(game.rules, game.fight, game.fight.units["u1"], ["sheet", "lasting"])
    assert hp(game, "Al") == hp(Game({"rules": "uwom", "units": [entry]}), "Al") == expected


def test_initiative_is_one_d6_rolled_once():
    game = Game({"rules": "uwom", "units": [{"name": "Orc", "side": "a", "count": 40}]})
    notes, order = [int(slot.note.removeprefix("init ")) for slot in game.board().order], game.order
    assert notes == sorted(notes, reverse=True)
    assert set(notes) == {1, 2, 3, 4, 5, 6}
    assert game.do("round").order == order
    assert game.do(f"set {order[-1]} initiative=7").order[0] == order[-1]


def test_only_heroes_are_asked_for_their_initiative():
    encounter = saved(scenario(), interactive=True)
    encounter.do("add Orc count=2")
    assert encounter.waiting is None
    encounter.do("add Ana hero=yes")
    assert encounter.waiting.question.prompt == "Ana's initiative"


def test_the_players_own_initiative_dice_reorder_the_fight():
    game = melee(FRIEND).do("initiative Hero,Ogre,Friend roll=2,3,6")
    assert (game.order, game.active) == (["Friend", "Ogre", "Hero"], "Friend")
    game.do("next", "initiative Hero roll=5")
    assert (game.order, game.active) == (["Friend", "Hero", "Ogre"], "Ogre")


def test_a_rolled_initiative_stays_behind_and_a_given_one_travels():
    def carried(game):
        entry = entry_for(game.rules, game.fight, game.fight.units["u1"], ["sheet", "lasting"])
        return entry.get("initiative")

    game = melee().do("initiative Hero roll=2")
    assert carried(game) is None
    assert carried(game.do("set Hero initiative=7")) == "7"


def test_a_hidden_target_leaves_no_trace_in_the_attackers_log():
    game = melee(ogre={"hidden": True}).do("attack Ogre roll=17")
    assert game.log("party") == melee().log("party")


def test_an_attacker_sees_its_damage_and_a_victim_its_hp():
    game = melee().do("attack Ogre roll=9 damage=4")
    assert game.log("party")[-2:] == ["  Damage: 4 (1d6).", "  Ogre is wounded."]
    assert game.log("foes")[-2:] == ["Hero attacks Ogre: hit.", "  Ogre: HP 18 → 14."]


@pytest.mark.parametrize(
    ("hero", "highest"), [({}, 2), ({"ranger": True}, 3), ({"watching": ["door", "stair"]}, 4)]
)
def test_a_search_is_helped_by_a_ranger_and_by_watching(hero, highest):
    for face, seen in [(highest, ["Hero", "Ogre"]), (highest + 1, ["Hero"])]:
        game = melee(hero=hero, ogre={"hidden": True}).do(f"recon roll={face}")
        assert (game.json("party")["order"], game.active) == (seen, "Ogre")


def test_without_pools_a_figure_is_defeated_at_no_hp():
    game = melee().do("damage Ogre 17")
    assert game.status("Ogre") == []
    assert game.do("attack Ogre roll=9 damage=6").status("Ogre") == ["defeated"]
    assert "already defeated" in game.do("round").refusal("attack Ogre")
    assert (game.do("heal Ogre 99").status("Ogre"), hp(game, "Ogre")) == ([], "18 of 18")


@pytest.mark.parametrize(
    ("corrections", "expected", "status"),
    [
        (["hp=0"], "0 of 18", ["defeated"]),
        (["hp=0", "hp=5"], "5 of 18", []),
        (["hp=0", "defeated=no"], "1 of 18", []),
        (["defeated=yes", "ac=3"], "18 of 18", ["defeated"]),
        (["hp=30"], "30 of 30", []),
        (["full_hp=10"], "10 of 10", []),
    ],
)
def test_what_follows_from_a_correction_follows(corrections, expected, status):
    game = melee().do(*(f"set Ogre {each}" for each in corrections))
    assert (hp(game, "Ogre"), game.status("Ogre")) == (expected, status)


@pytest.mark.parametrize(
    ("scale", "attacks", "defeated"),
    [
        ("personal", "attacks", "defeated"),
        ("tactical", "assaults", "routed"),
        ("operational", "advances on", "overrun"),
        ("strategic", "campaigns against", "conquered"),
    ],
)
def test_a_scale_changes_only_the_wording(scale, attacks, defeated):
    line = "attack Ogre roll=10 damage=6"
    game = melee(ogre={"hp": 6}, scale=scale).do(line)
    assert f"Hero {attacks} Ogre" in game.said
    assert f"Ogre is {defeated}." in game.said
    assert game.json() == melee(ogre={"hp": 6}).do(line).json()


def test_the_players_learn_none_of_an_enemys_numbers():
    games = [
        by_pools("6,3", pool, ogre=ogre).do("attack Ogre damage=2")
        for pool, ogre in [("5,4", {}), ("2", {"hp": 30, "hd": 5, "ac": 3, "initiative": 4})]
    ]
    first, second = ((g.log("party"), g.json("party"), g.board("party").order) for g in games)
    assert first == second
    assert games[0].status("Ogre", "party") == ["wounded"]


def test_a_hidden_band_appears_as_it_attacks():
    game = melee(SPEARS | {"hidden": True}, hero={"hidden": True})
    assert len(game.json("foes")["units"]) == 1
    assert len(game.do("attack Ogre").json("foes")["units"]) == 4


def test_a_secret_modifier_is_kept_from_the_figures_own_side():
    game = by_pools("3", "none").do("condition Hero cursed secret dm=-1", "attack Ogre")
    assert "secret" in game.said
    assert "secret" not in str(game.do("round", "recon").log("party"))
