"""OP pools, dear actions, wounds and suppression."""

import pytest

from tests.rules.d10.fights import duel, has, sheet

SHIELD = {"name": "Shield", "points": 3, "use": "defence"}
SCOPE = {"name": "Scope", "points": 2, "use": "attack"}


def test_bound_points_go_first_and_only_to_their_use():
    game = duel({"op": [2, SHIELD, SCOPE]})
    assert "can add 4 OP" in game.refusal("Ana: attack Bo op=5")
    game.do("Ana: attack Bo op=1 roll=10", "damage Ana 2")
    lines = sheet(game, "Ana")
    assert [lines[each] for each in ("OP", "Shield", "Scope")] == [
        "2/2",
        "1/3, defence only",
        "1/2, attack only",
    ]


def test_a_conditional_pool_counts_only_while_switched_on():
    game = duel({"op": [{"name": "Own ship", "points": 9, "when": "aboard"}]})
    has(game.do("damage Ana 1"), "Ana", op=0, hp=2)
    has(game.do("pool Ana own ship on", "damage Ana 1"), "Ana", op=8, hp=2)
    has(game.do("pool Ana"), "Ana", op=0)
    has(game.do("pool Ana own 5", "pool Ana on"), "Ana", op=5)
    assert "no such pool" in game.refusal("pool Bo")


def test_only_a_pool_that_regains_comes_back():
    game = duel({"op": [2, {**SHIELD, "regain": 2}]}).do("damage Ana 4")
    assert [game.do("round").pools("Ana")["op"] for _ in range(3)] == [3, 4, 4]


def test_op_pay_for_a_dear_move_unless_they_are_bound():
    game = duel({"op": [1, SCOPE, SHIELD]}).do("set Ana hp=2", "round", "Ana: move toward")
    has(game, "Ana", ap=0, op=5)
    game.do("round", "Ana: move toward")
    has(game, "Ana", ap=0, op=5)
    assert "preparing" in game.status("Ana")


def test_attack_bound_op_pay_for_a_critical_attack():
    game = duel({"op": [SCOPE]}).do("set Ana hp=1", "round", "Ana: attack Bo roll=10")
    has(game, "Ana", ap=0, op=1)


def test_op_never_stand_in_for_locked_ap():
    game = duel().do("set Ana hp=1", "round", "set Ana locked_ap=1")
    assert "has 0: suppression has locked 1" in game.refusal("Ana: attack Bo")


@pytest.mark.parametrize("between", [["Ana: move side", "round"], ["round"]])
def test_preparation_is_forfeited_by_doing_anything_else(between):
    game = duel({"op": 0}).do("set Ana hp=1", "round", "Ana: attack Bo", "round", *between)
    assert "preparing" not in game.status("Ana")
    has(game.do("Ana: attack Bo roll=1"), "Bo", op=4)


def test_preparation_can_take_several_rounds():
    game = duel({"op": 0}, range=0).do("set Ana hp=2", "round")
    for still_there in (True, True, False):
        assert ("melee" in game.do("Ana: move away", "round").status("Ana")) == still_there


@pytest.mark.parametrize(("hp", "levels"), [(3, [5, 5, 5]), (2, [5, 5, 4]), (1, [5, 4, 3])])
def test_wounds_impair_lesser_skills(hp, levels):
    tiers = {"recon": "secondary", "pilot": "tertiary"}
    game = duel({"skills": {"pilot": 5}, "tiers": tiers}).do(f"set Ana hp={hp}")
    skills = ["defence", "recon", "pilot"]
    assert [game.do(f"Ana: check {each} roll=1").last["level"] for each in skills] == levels


def test_levels_are_not_clamped():
    game = duel({"recon": 0, "defence": 10})
    assert game.do("Ana: check recon roll=1").last["outcome"] == "failure"
    assert game.do("Ana: check defense roll=0").last["outcome"] == "success"
    assert game.do("Ana: check juggling roll=1").last["level"] == 5


@pytest.mark.parametrize(("hp", "level"), [(3, 5), (2, 4), (1, 3)])
def test_every_face_of_the_save(hp, level):
    for face in range(1, 11):
        game = duel().do(f"set Bo hp={hp}", f"Ana: attack Bo roll=5 save={face}")
        has(game, "Bo", locked_ap=0 if face == 1 else 1 if face <= level else 2)


def test_suppression_takes_flavoured_ap_first_and_locked_ap_are_spent_first():
    game = duel(range=0).do("Ana: attack Bo roll=8 save=9")
    has(game, "Bo", attack_ap=0, ap=2, locked_ap=1)
    has(game.do("hold", "attack Bo defend=1 roll=10"), "Bo", ap=1, locked_ap=0)


def test_suppression_hampers_recon_and_melee_suppression_counts_once():
    game = duel(range=0).do("Ana: attack Bo roll=8 save=1", "hold", "attack Bo roll=8")
    assert game.do("Bo: check recon roll=1").last["level"] == 4
    has(game.do("round"), "Bo", attack_ap=0, locked_ap=1)
    has(game.do("round"), "Bo", attack_ap=1, locked_ap=0)


def test_a_critical_unit_is_worse_only_in_melee():
    for hexes, base in [(0, 7), (1, 7), (3, 5)]:
        assert duel(range=hexes).do("set Ana hp=1", "Ana: attack Bo roll=10").last["base"] == base


def test_only_damage_wounds_and_healing_stops_at_full():
    game = duel({"hp": 2, "op": 0}, {"hp": 6, "op": 0})
    assert game.status("Ana") == []
    assert game.do("damage Ana 1").status("Ana") == ["critical"]
    assert game.do("damage Bo 3").status("Bo") == []
    assert game.do("damage Bo 9").status("Bo") == ["out"]
    has(game.do("heal Bo 99"), "Bo", hp=6, op=0)


def test_the_front_line_has_a_cap_and_lasts():
    game = duel()
    assert "at most 10" in game.refusal("lines Bo op=9 hp=2")
    assert "op,hp or hp,op" in game.refusal("lines Bo back=hq")
    has(game.do("lines Bo op=0 hp=2", "round", "damage Bo 2"), "Bo", hp=1, op=4)


def test_each_hp_struck_under_skill_gets_its_own_guard():
    def after(seed, guard):
        game = duel(bo={"op": 2}, seed=seed, options={"back_line": "skill", "front_cap": 0})
        return game.do(f"damage Bo 3 guard={guard}").pools("Bo")["hp"]

    assert {after(seed, "1,1,1") for seed in range(20)} == {2}
    assert {after(seed, "9,9,9") for seed in range(40)} == {0, 1, 2}


def test_pools_with_one_condition_are_switched_together():
    sights = {"name": "Rest", "points": 1, "use": "attack", "when": "in cover"}
    game = duel({"op": [sights, {"points": 2, "use": "defence", "when": "in cover"}]})
    has(game.do("pool Ana"), "Ana", op=3)
    has(game.do("pool Ana Rest off"), "Ana", op=2)
    has(game.do("pool Ana in cover off"), "Ana", op=0)


def test_a_full_rest_keeps_the_op_won_from_a_surrender():
    game = duel({"op": 2}).do("!Bo: surrender Ana accept=yes")
    assert game.do("rest Ana full").pools("Ana")["op"] == 7
