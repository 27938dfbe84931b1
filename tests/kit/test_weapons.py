"""Several weapons, ammunition and blasts."""

import pytest

from tests.kit.armoury import HIT, MISS, armed, every_game, health, miss, scenario
from tests.players.phones import Phone, gm_of
from tests.rules.d10.fights import field
from tests.support import Game
from tracker.engine.order import Order
from tracker.engine.roster.muster import entry_for


@every_game
def test_the_first_is_in_hand_until_another_is_drawn(rules):
    game = armed(rules)
    assert (game.unit("Ana")["held"], game.pools("Ana")["ammo"]) == ("Gun", 2)
    game.do("Ana: draw sab")
    assert (game.unit("Ana")["held"], "ammo" in game.pools("Ana")) == ("Sabre", False)
    assert "Ana draws the Sabre." in game.log("foes")
    assert game.unit("Ana", "foes")["held"] is None


@every_game
def test_what_is_not_carried_or_was_dropped_is_refused_until_overruled(rules):
    game = armed(rules).do("Ana: draw Sabre drop")
    other = next(iter(game.library.section("weapons")))
    assert "has dropped the Gun" in game.refusal("Ana: draw Gun")
    assert "does not carry" in game.refusal(f"Ana: draw {other}")
    assert "Unknown weapon" in game.refusal("Ana: draw Halberd")
    assert game.do(f"!Ana: draw {other}").unit("Ana")["held"].lower() == other.lower()


@pytest.mark.parametrize("rules", ["d10", "ugm", "snapshot", "tne"])
def test_only_what_is_in_hand_attacks(rules):
    game = armed(rules)
    assert "not in Ana's hand" in game.refusal("Ana: attack Bo with=Sabre")
    by_key = Order("attack", "#u1", {"target": "#u2", "with_": "Sabre"}, guided=True)
    assert game.do(by_key).unit("Ana")["held"] == "Sabre"


@every_game
def test_rounds_run_out_and_so_do_spares(rules):
    game = miss(miss(armed(rules)))
    assert "Gun is empty" in game.refusal("Ana: attack Bo")
    assert game.do("Ana: reload", "round").pools("Ana")["ammo"] == 2
    assert "is full" in game.refusal("Ana: reload")
    assert "no spare" in miss(game).refusal("Ana: reload")
    assert game.do("!Ana: reload").pools("Ana")["ammo"] == 2


@every_game
def test_with_no_spares_given_there_is_no_limit(rules):
    game = armed(rules, gun={"spares": "none"})
    for _ in range(3):
        assert miss(game).do("Ana: reload", "round").pools("Ana")["ammo"] == 2


@pytest.mark.parametrize("rules", ["ugm", "tne", "uwom"])
def test_a_reload_takes_the_turn(rules):
    assert miss(armed(rules)).do("reload").active == "Bo"


def test_in_d10_it_takes_a_batch():
    game = miss(armed("d10")).do("reload")
    assert (game.pools("Ana")["ap"], game.active) == (1, "Bo")


@pytest.mark.parametrize(
    ("lines", "ap"),
    [(["draw Sabre"], 4), (["draw Sabre drop"], 2), (["draw Sabre", "draw Bomb"], 4 + 6 + 1)],
)
def test_snapshot_pays_the_chart_to_put_away_and_to_draw(lines, ap):
    assert armed("snapshot").do(*lines).pools("Ana")["ap"] == 32 - ap


def test_in_snapshot_a_dropped_weapon_can_be_picked_up():
    game = armed("snapshot").do("draw Sabre drop", "act pick-up roll=1", "draw Gun")
    assert game.unit("Ana")["held"] == "Gun"


@pytest.mark.parametrize(
    ("rules", "burst", "rounds"), [("snapshot", "snap-burst", 4), ("tne", "bursts=2", 6)]
)
def test_a_burst_spends_its_rounds(rules, burst, rounds):
    assert f"takes {rounds} rounds" in armed(rules).refusal(f"attack Bo {burst}")
    assert (
        armed(rules, gun={"magazine": 9}).do(f"attack Bo {burst}").pools("Ana")["ammo"]
        == 9 - rounds
    )


@every_game
def test_a_blast_is_one_roll_against_a_list(rules):
    game = armed(rules)
    assert "Only a weapon with a blast" in game.refusal("Ana: attack Bo,Cy")
    before = [health(game, name) for name in ("Bo", "Cy")]
    game.do("Ana: draw Bomb", f"Ana: attack Bo,Cy roll={HIT[rules]}")
    assert [health(game, name) != was for name, was in zip(("Bo", "Cy"), before, strict=True)] == [
        True
    ] * 2
    again = armed(rules).do("Ana: draw Bomb", f"Ana: attack foes roll={MISS[rules]}")
    assert [health(again, name) for name in ("Bo", "Cy")] == before


@every_game
def test_only_a_blast_offers_several_targets(rules):
    game, attack = armed(rules), Order("attack", "#u1", guided=True)
    assert game.question(attack).kind == "unit"
    assert game.do("Ana: draw Bomb").question(attack).kind == "units"


def test_in_d10_each_result_of_a_blast_runs_its_course():
    game = armed("d10").do("set Cy concealed=yes", "round", "Ana: draw Bomb")
    game.do("Ana: attack Bo,Cy roll=5 save=9,9")
    for name in ("Bo", "Cy"):
        assert "suppressed" in game.status(name)
        assert (game.pools(name)["op"], game.pools(name)["locked_ap"]) == (9, 2)
    assert game.pools("Ana")["ap"] == 1


def test_on_a_map_it_catches_all_around_a_hex_whom_no_obstacle_shields():
    terms = scenario("d10", map=field(12, 3, F2="#"))
    terms["units"][0]["weapons"][2]["blast"] = 2
    terms["units"].append({"name": "Di", "side": "crew", "op": 9, "identified": True})
    for unit, at in zip(terms["units"], ["A2", "E2", "G2", "D2"], strict=True):
        unit["at"] = at
    for line in ("attack E2 roll=1", "attack at=E2 roll=1"):
        game = Game(terms).do("Ana: draw Bomb", f"Ana: {line}")
        assert [game.pools(name)["op"] for name in ("Ana", "Bo", "Cy", "Di")] == [9, 8, 9, 8]
    assert "catches nobody" in Game(terms).do("Ana: draw Bomb", "Ana: attack L1").said
    assert "Only a weapon with a blast" in Game(terms).refusal("Ana: attack E2")


def test_tne_strikes_with_the_blade_in_hand():
    game = armed("tne").do("draw Sabre", "strike Bo roll=1 location=chest damage=3,4")
    assert game.pools("Bo")["chest"] == 7


def test_tne_applies_what_indirect_fire_lands():
    fire = "indirect conventional observer=12 weapon=12 catch=Bo,Cy location=chest,chest damage=3,4"
    game = armed("tne").do("draw Bomb", f"{fire} roll=1")
    assert [game.pools(name)["chest"] for name in ("Bo", "Cy")] == [3, 4]
    assert armed("tne").do("draw Bomb", f"{fire} roll=20").pools("Bo")["chest"] == 0


@every_game
def test_damage_in_dice_is_rolled_once_for_all(rules):
    dice, points = (armed(rules).do(f"damage foes {n}") for n in ("2d6+1 roll=2,3", "6"))
    assert [health(dice, name) for name in ("Bo", "Cy")] == [
        health(points, name) for name in ("Bo", "Cy")
    ]


@every_game
@pytest.mark.parametrize("tactic", ["aggressive", "cautious"])
def test_auto_reloads_and_then_changes_weapon(rules, tactic):
    game = armed(rules, gun={"magazine": 1})
    while game.fight.round < 9:
        due = game.rules.due(game.fight, ["crew"])
        game.do(f"auto crew tactic={tactic}" if due else "round", "rest foes full")
    assert any("reloads" in line for line in game.log())
    assert game.unit("Ana")["held"] == "Sabre"


@every_game
def test_a_party_keeps_what_it_has_spent_and_a_template_does_not(rules):
    game = miss(miss(armed(rules))).do("Ana: reload", "round")
    miss(game)
    for scopes, expected in (["sheet", "lasting"], (1, 0)), (["sheet"], (2, 1)):
        entry = entry_for(game.rules, game.fight, game.fight.units["u1"], scopes)
        gun = Game({"rules": rules, "units": [entry]}).fight.units["u1"].weapons[0]
        assert (gun.rounds, gun.spares_left) == expected


def test_a_list_takes_library_names_with_or_without_more():
    weapons = ["Pistol", {"name": "Rifle", "magazine": 5}, "Axe 2D"]
    game = Game({"rules": "ugm", "units": [{"template": "guard", "side": "a", "weapons": weapons}]})
    found = [(each.name, each.damage, each.magazine) for each in game.fight.units["u1"].carried]
    assert found == [("Pistol", "2D+1", None), ("Rifle", "3D", 5), ("Axe", "2D", None)]


@every_game
def test_the_gm_corrects_ammunition(rules):
    game = armed(rules).do("set Ana ammo-=1 spares+=2")
    assert (game.pools("Ana")["ammo"], game.fight.units["u1"].weapons[0].spares_left) == (1, 3)


@every_game
@pytest.mark.parametrize("name", ["Weapon", "weapon"])
def test_a_weapon_of_any_name_is_carried_on(rules, name):
    game = armed(rules, gun={"name": name})
    entry = entry_for(game.rules, game.fight, game.fight.units["u1"], ["sheet"])
    assert Game({"rules": rules, "units": [entry]}).unit("Ana")["held"] == name


@every_game
def test_a_comma_under_the_roll_asks_whom_a_blast_catches(rules, play):
    desk = play(scenario(rules)).command("Ana: draw Bomb", "round", "Ana: attack Bo").press(",")
    assert desk.encounter.waiting.question.kind == "units"
    assert "a Ana" in desk.bar and "Enter Bo" in desk.bar
    assert "Enter Bo, Ana" in desk.press("b", "a").bar


@every_game
def test_a_rest_loses_no_round(rules):
    game = armed(rules, gun={"magazine": 10, "spares": 2}).do("set Ana ammo=9", "rest Ana")
    gun = lambda: game.fight.units["u1"].weapons[0]  # noqa: E731
    assert (gun().rounds, gun().spares_left, gun().short) == (10, 2, 1)
    game.do("set Ana ammo=0", "rest Ana")
    assert (gun().rounds, gun().spares_left, gun().short) == (10, 1, 1)
    game.do("set Ana ammo=0", "!Ana: reload")
    assert (gun().rounds, gun().spares_left) == (9, 0)


def test_a_counter_may_need_a_night():
    game = armed("d10").do("counter Ana slots 2 refill=night", "Ana: spend slots")
    assert game.do("rest Ana for=7h").pools("Ana")["slots"] == 1
    assert game.do("rest Ana for=8h").pools("Ana")["slots"] == 2


def test_on_a_phone_a_blast_keeps_its_first_target():
    gm = gm_of(scenario("d10"))
    gm.do("Ana: draw Bomb")
    phone = Phone(gm, "Ana").play("attack", "Bo")
    assert "Bomb at Bo" in phone.waiting["text"]
    assert phone.play("", "catches").seat["question"]["default"] == phone.choices["Bo"]


def test_a_long_name_of_a_weapon_hides_no_number(play):
    terms = scenario("d10")
    terms["units"][0]["weapons"][0]["name"] = "Very long hunting rifle of some renown"
    terms["units"] += [{"name": "Guard", "side": "foes", "count": 12}]
    [row] = [each for each in play(terms).text.splitlines() if "a Ana" in each]
    assert "OP" in row or " O" in row


def test_a_unit_may_be_added_unseen(play):
    desk = play(scenario("d10")).press("+", "snip", "enter", "h", "enter")
    assert "hidden" in desk.unit("Sniper")["status"]
    assert "Ana" in desk.press("v").text and "Sniper" not in desk.text


def test_a_form_shows_the_ammunition_that_was_typed(play):
    desk = play(scenario("d10")).press("e", "enter")
    next(each for each in range(40) if "weapons:" in desk.press("tab").bar)
    assert "= rifle 6 magazine 2" in desk.press(*"rifle 6 magazine 2").bar


def test_the_gm_may_call_surprise_while_a_seated_defender_is_asked():
    gm = gm_of(scenario("d10", ana={"op": 2}))
    Phone(gm, "Ana")
    gm.do("!Bo: attack Ana")
    [dial] = [each for each in gm.waiting.question.dials if each.key == "s"]
    assert "aware" in gm.waiting.question.prompt
    gm.turn_dial(dial)
    assert "aware" not in gm.waiting.question.prompt


@every_game
@pytest.mark.parametrize("counter", ["3rd", "slot3", "Level 3"])
def test_a_weapon_spends_its_counter_until_none_is_left(rules, counter):
    counters = [{"name": counter, "full": 1}, {"name": "slot1", "full": 4}]
    game = miss(armed(rules, ana={"counters": counters}, gun={"spends": "3rd", "magazine": 9}))
    assert (game.pools("Ana")[counter], game.pools("Ana")["slot1"]) == (0, 4)
    assert f"Ana spends 1 of {counter}, and has 0 left." in game.log("crew")
    assert "spends" not in str(game.log("foes"))
    shot = f"Ana: attack Bo roll={MISS[rules]}"
    assert f"Ana has no {counter} left for the Gun." in game.refusal(shot)
    assert game.do(f"!{shot}").pools("Ana")["ammo"] == 7


@every_game
def test_one_without_the_counter_is_asked_nothing_about_it(rules):
    game = miss(miss(armed(rules, gun={"spends": "charges"})))
    assert game.pools("Ana")["ammo"] == 0
    assert "spends" not in str(game.log())


@every_game
@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
def test_auto_goes_on_when_a_counter_runs_out(rules, tactic):
    ana = {"counters": "charges 1", "tactic": tactic}
    game = miss(armed(rules, ana=ana, gun={"spends": "charges", "magazine": ""}))
    for _ in range(6):
        game.do("next" if game.fight.round_over else "auto")
    assert game.pools("Ana")["charges"] == 0
    assert game.unit("Ana")["held"] != "Gun"


def test_a_counter_of_two_words_needs_no_quotes():
    game = armed("ugm").do("counter Ana second wind 3 refill=rest", "Ana: spend second wind")
    assert game.do("Ana: spend second wind 2").pools("Ana")["second wind"] == 0


def test_in_uwom_a_lost_weapon_is_recovered_after_another_was_drawn():
    game = armed("uwom").do("set Ana weapon_lost=yes", "Ana: draw Sabre", "Ana: recover")
    assert (game.unit("Ana")["held"], "Ana recovers its Gun." in game.log()) == ("Gun", True)
    assert "has not lost" in game.do("round").refusal("Ana: recover")


def test_in_uwom_damage_that_a_weapon_overrides_is_remarked_on():
    assert "With the Gun in hand, it still deals 1d4" in armed("uwom").do("set Ana damage=2d6").said
    assert "still deals" not in armed("uwom").do("set Bo damage=2d6").said


@every_game
def test_a_rest_says_what_was_picked_up(rules):
    assert "picks up the Gun" in armed(rules).do("Ana: draw Sabre drop", "rest Ana").said
