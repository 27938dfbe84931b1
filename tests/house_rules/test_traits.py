"""The one vocabulary, in every game."""

import pytest

from tests.house_rules.trying import chance_to_hit, conditions, trying
from tests.kit.armoury import HIT, MISS, every_game, health, scenario
from tests.support import Game, everything_seen
from tracker.effects.moments import moments_of
from tracker.rules import load_rules

CHECKS = {
    "d10": ("Ana: check recon roll=", "2", "10"),
    "ugm": ("Ana: task Recon/INT/0 roll=", "6,6", "1,1"),
    "snapshot": ("Ana: task Recon/INT/0 roll=", "6,6", "1,1"),
    "tne": ("Ana: task 10 average roll=", "1", "20"),
}


def hit(game):
    return game.do(f"Ana: attack Bo roll={HIT[game.rules.id]}")


def miss(game):
    return game.do(f"Ana: attack Bo roll={MISS[game.rules.id]}")


def heard(game):
    lines = (line for line in game.said.splitlines() if "heard " in line and " turn " not in line)
    return [line.split("heard ")[1] for line in lines]


def listening(rules):
    moments = [name for name in moments_of(load_rules(rules)) if not name.startswith("after")]
    rules_ = "".join(f"\n    - {{when: {m}, do: 'say heard {m} {{it}}'}}" for m in moments)
    return trying(rules, f"ears:\n  for: everyone\n  rules:{rules_}")


@every_game
def test_an_attack_has_the_same_moments_in_the_same_order(rules):
    before = ["attacks Ana", "is attacked Bo"]
    assert heard(miss(listening(rules)))[:4] == [*before, "misses Ana", "is missed Bo"]
    assert heard(hit(listening(rules)))[:8] == [
        *before, "hits Ana", "is hit Bo", "deals damage Ana", "takes damage Bo", "wounds Ana",
        "is wounded Bo",
    ]  # fmt: skip


@every_game
def test_each_unit_has_each_moment_of_a_round_once(rules):
    game = listening(rules).do("round")
    start = len(game.events)
    game.do("round")
    lines = [each.text for each in game.events[start:]]
    for moment in ("round starts", "round ends", "ends turn"):
        assert sum(f"heard {moment} Bo" in line for line in lines) == 1, moment


@every_game
def test_the_gms_own_commands_have_their_moments(rules):
    game = listening(rules)
    assert "is wounded Bo" in heard(game.do("damage Bo 1"))
    assert "is healed Bo" in heard(game.do("heal Bo 1"))
    assert "joins Di" in heard(game.do("add Di side=foes"))
    assert game.do("damage Di 900", "round").log().count("heard falls Di") == 1
    assert "falls Cy" in heard(game.do("flee Cy"))
    assert "rests Ana" in heard(game.do("rest Ana"))


@pytest.mark.parametrize("rules", CHECKS)
def test_a_check_is_changed_like_an_attack(rules):
    line, good, bad = CHECKS[rules]
    assert heard(listening(rules).do(line + good))[:2] == ["checks Ana", "passes Ana"]
    assert heard(listening(rules).do(line + bad))[:2] == ["checks Ana", "fails Ana"]
    assert "+1 keen" in trying(rules, "keen: {when: checks, do: add 1}").do(line + good).said


@every_game
def test_a_bonus_is_in_the_odds_and_in_the_line(rules):
    plain = chance_to_hit(Game(scenario(rules)))
    better, worse = (
        trying(rules, f"eye: {{when: attacks, do: {do} 1}}") for do in ("add", "subtract")
    )
    assert chance_to_hit(worse) < plain < chance_to_hit(better)
    assert "+1 eye" in miss(better).said


@every_game
def test_an_outcome_that_is_turned_is_in_the_odds(rules):
    game = trying(rules, "sure: {when: misses, do: succeed}")
    assert chance_to_hit(game) == 1
    assert miss(game).last["outcome"] != "miss"
    game = trying(rules, "ward: {for: side foes, when: is hit, do: fail}")
    assert (chance_to_hit(game), hit(game).last.get("damage", 0)) == (0, 0)


@every_game
def test_damage_is_changed_in_the_order_written(rules):
    text = "odd: {when: deals damage, do: 'at least 9, at most 9, divide by 2, subtract 3'}"
    game = hit(trying(rules, text))
    assert "÷2 odd −3 odd = 1" in game.said
    assert game.last["damage"] == 1


@every_game
def test_no_damage_leaves_the_target_whole(rules):
    game = trying(rules, "foam: {when: hits, do: 'no damage, give target stuck for 1 round'}")
    before = health(game, "Bo")[:1], game.board().row("u2").health
    assert (health(hit(game), "Bo")[:1], game.board().row("u2").health) == before
    assert conditions(game, "Bo") == ["stuck"]
    assert conditions(game.do("round"), "Bo") == []


@every_game
def test_a_secret_trait_is_named_to_the_gm_alone(rules):
    text = """
    cursed blade:
      secret: yes
      rules:
        - {when: attacks, do: add 1}
        - {when: deals damage, do: add 1}
        - {when: wounds, roll: 1D, do: 'give target marked, change luck by -1, damage 1'}
    """
    game = hit(trying(rules, text))
    assert "+1 cursed blade" in game.said
    for side in game.fight.sides:
        seen = str(everything_seen(game, side))
        assert "cursed" not in seen
        assert "marked" not in seen


@every_game
def test_an_enemys_traits_are_not_on_its_sheet(rules):
    game = trying(rules, "tough: {when: takes damage, do: subtract 1}")
    assert "tough" in str(everything_seen(game, "crew"))
    assert "tough" not in str(everything_seen(game, "foes"))


@every_game
def test_a_level_a_counter_and_a_name_are_values(rules):
    text = (
        "rage: {when: used, let: gain = level * 2 - luck, do: 'change luck by -1, say got {gain}'}"
    )
    game = trying(rules, text, "rage 3").do("Ana: use rage")
    assert ("got 4" in game.said, game.pools("Ana")["luck"]) == (True, 1)


@every_game
def test_each_runs_for_every_unit_of_the_group(rules):
    text = """
    roar:
      when: used
      each: enemy
      roll: 1D
      if: rolled > 3
      do: give them afraid
      else: give them angry
    """
    game = trying(rules, text).do("Ana: use trait=4,3")
    assert [conditions(game, name) for name in ("Ana", "Bo", "Cy")] == [[], ["afraid"], ["angry"]]


@every_game
def test_a_limit_and_a_cost_refuse_a_use(rules):
    game = trying(rules, "wish: {when: used, limit: once a round, cost: 1 luck, do: say wished}")
    assert "once a round" in game.do("Ana: use wish").refusal("Ana: use wish")
    assert "has 0" in game.do("round", "Ana: use wish", "round").refusal("Ana: use wish")


@every_game
@pytest.mark.parametrize("cost", ['"1 luck, 2 grit"', "[1 luck, 2 grit]"])
def test_several_costs_are_all_paid_or_none_is(rules, cost):
    text = f"wish: {{when: used, cost: {cost}, do: say wished}}"
    game = trying(rules, text, counters="luck, grit").do("counter Ana grit 3", "Ana: use wish")
    assert "2 grit, and Ana has 1" in game.refusal("Ana: use wish")
    assert (game.pools("Ana")["luck"], game.pools("Ana")["grit"]) == (1, 1)


@every_game
def test_the_fights_own_trait_runs_once(rules):
    text = "alarm: {for: the fight, when: round starts, if: round is 2, do: remind Guards come}"
    game = trying(rules, text).do("round", "round")
    assert sum("Guards come" in line for line in game.log()) == 1


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom"])
def test_ground_has_its_trait_for_whoever_stands_on_it(rules):
    game = trying(rules, "thorns: {for: ground rough, when: round ends, do: give scratched}")
    game.do("map new 6 6", "set Bo at=C3", "map paint C3 rough", "round")
    assert [conditions(game, name) for name in ("Ana", "Bo")] == [[], ["scratched"]]


@every_game
def test_auto_takes_every_choice_and_rolls_every_die(rules):
    game = trying(rules, "again: {when: attacks, ask: Shout, roll: 1D, do: give loud}")
    for _ in range(6):
        game.do("next" if game.fight.round_over else "auto")
    assert conditions(game, "Ana") == ["loud"]


@every_game
def test_an_endless_chain_is_refused_and_changes_nothing(rules):
    game = trying(rules, "a: [{when: is wounded, do: heal 1}, {when: is healed, do: damage 1}]")
    assert "set each other off more than 20" in game.refusal("damage Ana 10")


def test_a_crowd_that_sets_itself_off_is_refused_quickly():
    text = "e: {for: everyone, when: ally is healed, each: unit, do: 'damage them 1, heal them 1'}"
    game = trying("uwom", text).do("add Mob count=40 side=foes hp=9", "damage Bo 1")
    assert "200,000 steps" in game.refusal("heal Bo 1")


@every_game
def test_a_trait_that_no_set_defines_is_remarked_on(rules):
    game = trying(rules, "marksman: {when: attacks, do: add 1}")
    assert "Did you mean marksman?" in game.refusal("set Bo traits=marksmen")
    assert "No house rule in force defines" in game.do("set Bo traits=flying").said


@every_game
def test_a_try_that_fails_is_paid_for(rules):
    text = "bet: {when: misses, cost: 1 luck, ask: Bet, roll: 1D, if: rolled is 6, do: succeed}"
    game = trying(rules, text).do(f"Ana: attack Bo roll={MISS[rules]} choose=yes trait=1")
    assert (game.last["outcome"], game.pools("Ana")["luck"]) == ("miss", 1)


def test_a_label_is_a_trait_for_others_to_ask_about():
    text = "goggles:\nnight: {for: everyone, when: attacks, unless: it has goggles, do: subtract 2}"
    assert "night" not in miss(trying("ugm", text)).said
    assert "−2 night" in miss(trying("ugm", text).do("set Ana traits=none")).said


def test_a_trait_that_does_nothing_says_what_it_needed():
    rule = {"when": "used", "if": "hp < 3", "do": "heal 2"}
    units = [{"name": "Ana", "side": "crew", "traits": "grit"}]
    game = Game({"rules": "fifth", "traits": {"grit": rule}, "units": units}).do("use grit")
    assert "Nothing comes of it: it works only if hp < 3." in game.said
    assert "Nothing comes of it." in str(game.log("crew")) and "hp < 3" not in str(game.log("crew"))


def test_one_who_may_roll_a_suppression_again_is_told_that_it_is_one():
    game = trying("d10", "nerve: {when: misses, ask: Again, do: reroll}")
    question = game.question("Ana: attack Bo dm=-3 roll=4")
    assert "suppression" in question.prompt
    assert "after a suppression (rolled 4)" in question.told.own


def test_a_traits_line_gives_away_no_part_of_a_masked_name():
    game = trying("d10", "gloat: {when: used, do: say Voss laughs. Captain Voss wins.}")
    game.do('set Bo name="Captain Voss" alias=Shape', "Ana: use gloat")
    assert game.log("crew")[-1] == "Shape laughs. Shape wins."


def test_a_round_that_is_reopened_does_not_end_twice():
    game = trying("d10", "drip: {when: round ends, do: say Drip}")
    game.do("remove Cy", "Ana: attack Bo roll=10", "attack Ana roll=10")
    game.do("attack Bo roll=10", "attack Ana roll=10")
    assert game.fight.round_over
    game.do("set Bo ap=1")
    assert not game.fight.round_over
    assert game.do("round", "round").log().count("Drip") == 2  # once in each round


@every_game
def test_a_condition_with_a_secret_traits_name_is_secret(rules):
    game = trying(rules, "spore: {secret: yes, when: checks, do: add 1}").do("condition Bo spore")
    assert "spore" not in str([game.log(side) for side in game.fight.sides])


def test_healing_one_who_is_unhurt_says_so():
    game = trying("d10", "stim: {when: used, do: heal target 1}").do("Ana: use stim on=Bo")
    assert "Ana (stim): Bo is unhurt." in game.said


@pytest.mark.parametrize("each", ["", "each: enemy, "])
def test_the_gm_may_overrule_a_limit_or_a_cost_and_what_can_be_paid_still_is(each):
    rule = f"{each}when: used, limit: once a fight, cost: 1 luck, do: say wished"
    game = trying("ugm", f"wish: {{{rule}}}").do("Ana: use wish")
    assert "once a fight" in game.refusal("Ana: use wish")
    assert "wished" in game.do("!Ana: use wish").said and game.pools("Ana")["luck"] == 0
    assert "wished" in game.do("!Ana: use wish").said
