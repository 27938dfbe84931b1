"""The `veteran` of every game that has one among the mirrored fights."""

import random

import pytest
import yaml

from benchmarks.tactics import MIRRORS, mirrored
from tests.support import Game, opening
from tracker.engine.order import Order
from tracker.engine.running.invariants import faults
from tracker.engine.running.step import perform
from tracker.engine.state import clone
from tracker.engine.table import Table

# Of each game, the numbers and gear that another side is never shown.
SECRETS = {
    "d10": {"op": [], "defence": 9, "recon": 1, "ap": 0, "banked_ap": 5, "weapons": []},
    "snapshot": {"skills": {"Pistol": 9}, "armour": "combat", "ap": 1, "debt": 9, "weapons": []},
    "ugm": {"skills": {"Pistol": 9}, "armour": "combat", "weapon": None, "weapons": []},
    "tne": {"asset": 1, "agl": 1, "armour": {"all": 9}, "flinching": True, "weapon": None},
    "uwom": {"ac": 30, "bonus": 9, "chance": 1, "damage": "9d6", "pool": [6, 5], "focus": 7},
    "fifth": {"ac_": 30, "hp_": 1, "saves_": {"dex": 9}, "attacks_": 9, "weapons": []}
    | dict.fromkeys(["resist_", "immune_"], ("fire", "piercing", "slashing")),
    "cepheus": {"skills_": {"Slashing Weapons": 9}, "armour_": 20, "end_": 1, "weapons": []},
}
FIGHTS = [(rules, name) for rules, settings in MIRRORS.items() for name in settings]


def disguised(fight, side, secrets, chance):
    """The same to that side's eyes, with other dice to come and other secrets in some enemies."""
    copy = clone(fight)
    copy.seed, copy.draws = chance.getrandbits(32), chance.getrandbits(8)
    for unit in copy.units.values():
        for name, value in secrets.items() if unit.side != side else ():
            if chance.random() < 0.5:
                setattr(unit, name, value)
    return copy


@pytest.mark.parametrize(("rules_id", "name"), FIGHTS)
def test_it_gives_legal_orders_from_what_its_side_knows(rules_id, name):
    chance, orders = random.Random(1), 0
    for seed in range(4):
        rules, fight, _ = opening(mirrored(rules_id, MIRRORS[rules_id][name]), seed)
        table, veteran = Table(rules, fight, logging=False), rules.tactics["veteran"]
        table.autopilot = dict.fromkeys(fight.sides, "veteran")
        while rules.victor(fight) is None and fight.round < 15:
            order = Order("next")
            if unit := rules.due(fight, table.autopilot):
                other = disguised(fight, unit.side, SECRETS[rules_id], chance)
                order, orders = veteran(fight, unit), orders + 1
                assert veteran(other, other.units[unit.id]) == order
            perform(order, table)
            assert list(faults(rules, fight)) == []
    assert orders > 4


@pytest.mark.parametrize("rules", MIRRORS)
def test_a_hidden_enemy_changes_nothing(rules):
    scenario = yaml.safe_load(mirrored(rules, next(iter(MIRRORS[rules].values()))))
    game = Game(scenario)
    unit = game.rules.due(game.fight, game.fight.sides)
    first = game.rules.tactics["veteran"](game.fight, unit)
    foes = next(side for side in game.fight.sides if side != unit.side)
    game.do(f"add Lurker count=9 side={foes} hidden=yes")
    assert game.rules.tactics["veteran"](game.fight, game.fight.units[unit.id]) == first


def fight(rules, hero, foe=None, foes=1, **setting):
    units = [{"name": "Vet", "side": "a"} | hero, {"name": "Foe", "side": "b", "count": foes}]
    units[1] |= foe or {}
    return Game({"rules": rules, **setting, "units": units})


@pytest.mark.parametrize(
    ("rules", "hurt"),
    [
        ("snapshot", {"str": 2, "dex": 2, "end": 2, "penalty": 20}),
        ("ugm", {"str": 2, "dex": 2, "end": 2}),
        ("tne", {"initiative": 9, "wounds": {"left-leg": 25}}),
        ("uwom", {"hp": 1, "full_hp": 8, "initiative": 9}),
        ("fifth", {"hp": 1, "full_hp": 8, "initiative": 30}),
        ("cepheus", {"str": 1, "dex": 1, "end": 1, "initiative": 30}),
    ],
)
def test_it_flees_only_when_badly_hurt_and_outnumbered(rules, hurt):
    assert "Vet flees." in fight(rules, hurt, foes=2).do("auto veteran").said
    assert "flees" not in fight(rules, hurt).do("auto veteran").said


def test_the_last_in_d10_surrenders_and_does_not_insist():
    def beaten():
        return fight("d10", {"hp": 1, "max_hp": 3, "identified": True}, foes=2)

    assert "prisoner" in beaten().do("auto a veteran").status("Vet")
    assert beaten().do("auto a veteran accept=no").said.count("surrender") == 1


def test_in_d10_it_spends_op_that_only_attack_and_keeps_those_that_it_needs():
    pools = [3, {"name": "Scope", "points": 3, "use": "attack"}]
    assert "+3 OP" in fight("d10", {"op": pools}).do("auto veteran").said


def test_in_d10_it_takes_cover():
    setting = {"map": ". . . . .\n 6 . . . .", "options": {"terrain_multiplier": True}}
    game = fight("d10", {"at": "A1"}, {"at": "E1"}, **setting)
    assert "moves to A2" in game.do("auto veteran").said


def test_in_snapshot_it_preempts_throws_a_grenade_and_evades():
    kit = {"weapons": ["Rifle", "Grenade"], "range": "medium", "initiative": 6}
    game = fight("snapshot", kit, {"initiative": 2}, foes=5).do(
        "add Pawn side=a initiative=1", "round"
    )
    said = game.do("auto a veteran").said
    assert ("Vet pre-empts Foe" in said, "grenade" in said) == (True, True)
    assert "evading" in game.status("Vet")
    assert len(game.fight.grenades[0].catches) == 1


def test_in_tne_it_draws_the_better_gun_and_aims_at_long_range():
    kit = {"grade": "veteran", "initiative": 5, "weapons": ["pistol", "hunting rifle"]}
    said = fight("tne", kit, range=200).do("auto veteran").said
    assert ("draws the hunting rifle" in said, "takes aim" in said) == (True, True)


@pytest.mark.parametrize(
    ("rules", "weapon"),
    [
        ("d10", "grenade"),
        ("snapshot", "Grenade"),
        ("tne", "grenade"),
        ("uwom", "fire flask"),
    ],
)
def test_a_blast_falls_on_a_crowd(rules, weapon):
    first = {"snapshot": {"initiative": 1}, "d10": {}}.get(rules, {"initiative": 5})
    later = {"snapshot": {"initiative": 6}, "d10": {}}.get(rules, {"initiative": 1})
    hero = {"weapons": [weapon], "at": "A1"} | first | ({"skill": 7} if rules == "tne" else {})
    game = fight(rules, hero, {"at": "G1"} | later, foes=2, map=". . . . . . . .\n" * 2)
    order = game.rules.tactics["veteran"](game.fight, game.fight.units["u1"])
    assert "at" in order.arguments
    game.do(order)


@pytest.mark.parametrize(
    ("rules", "guns"),
    [
        ("d10", ["long rifle", "blade"]),
        ("snapshot", ["Rifle", "Knife"]),
        ("ugm", ["Rifle", "Dagger"]),
        ("tne", ["carbine", "pistol"]),
        ("uwom", ["bow", "dagger"]),
    ],
)
def test_it_reloads_a_good_gun_while_it_can_and_then_draws_another(rules, guns):
    for spares, verb in ((1, "reload"), (0, "draw")):
        empty = {"name": guns[0], "magazine": 6, "ammo": 0, "spares": spares}
        setting = {"range": 10} if rules == "tne" else {}
        game = fight(rules, {"weapons": [empty, guns[1]]}, **setting)
        assert game.rules.tactics["veteran"](game.fight, game.fight.units["u1"]).verb == verb
