"""A mistake is caught as the set is read, and a set that is read does not fail at the table."""

import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.house_rules.trying import trying
from tests.kit.armoury import GAMES, HIT, MISS, scenario
from tests.support import Game, shell
from tracker.effects.moments import moments_of
from tracker.effects.sentences import effects_of
from tracker.effects.values import unit_values, weapon_values
from tracker.engine.errors import Refusal
from tracker.files.house_rules import read_file
from tracker.rules import load_rules

fuzz = settings(max_examples=3_000 if os.environ.get("TRACKER_LONG") == "1" else 40)
SET = """\
traits:
  aim:
    when: {when}
    if: {if_}
    {key}: {do}
"""


def written(when="attacks", if_="yes", key="do", do="add 1"):
    return SET.format(when=when, if_=if_, key=key, do=do)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (written(when="atacks"), 3, "Did you mean attacks?"),
        (written(when="after mvoe"), 3, "Did you mean after move?"),
        (written(if_="rnage > long"), 4, "Did you mean range?"),
        (written(if_="range > lung"), 4, "Did you mean long?"),
        (written(if_="target.dxe > 3"), 4, "Did you mean dex?"),
        (written(if_="target is hrut"), 4, "Did you mean hurt?"),
        (written(if_="attacker is hurt"), 4, "There is no attacker at this moment"),
        (written(if_="natural is 2"), 4, "Unknown value 'natural'"),
        (written(if_="1D > 3"), 4, "Give roll: 1D first"),
        (written(if_="name + 1 > 3"), 4, "is a word, and a number is needed"),
        (written(if_="9 ** 9 ** 9 > 1"), 4, "no powers"),
        (written(if_="__import__('os')"), 4, ""),
        (written(if_="it.__class__"), 4, ""),
        (written(if_="dex > " + "-" * 30 + "1"), 4, "at most 20 deep"),
        (written(if_="1 + " * 100 + "1"), 4, "at most 300 characters"),
        (written(key="du"), 5, "Unknown key 'du'"),
        (written(do="ad 1"), 5, "Did you mean add?"),
        (written(do="multiply by 2"), 5, "only when: deals damage or takes damage"),
        (written(do="damage 101D"), 5, "at most 100 dice"),
        (written(do="damage 1d3 to chest"), 5, "Only + or − may follow 1d3"),
        (written(do="+1"), 5, "Write it as: add 1"),
        (written(if_="zz < 3"), 4, "tracker rules ugm"),
        (written(do="set dxe to 3"), 5, "Did you mean dex?"),
        (written(do="set dex"), 5, "Write it as: set [WHO] FIELD to VALUE"),
        (written(do="clear burnign"), 5, "Unknown condition"),
        (written(do="{do: " * 10 + "add 1" + "}" * 10), 5, "at most 8 deep"),
        ("options:\n  success: 8\n  sucess: 9", 3, "Did you mean success?"),
        ("options:\n  success: many", 2, "whole number"),
        ("about: nothing", None, "neither options nor traits"),
    ],
)
def test_a_mistake_is_named_with_its_line(shelf, text, line, cause):
    with pytest.raises(Refusal) as caught:
        read_file(load_rules("ugm"), shelf("bad", text))
    assert cause in str(caught.value)
    assert line is None or f"line {line}:" in str(caught.value)


def test_check_says_which_games_a_set_fits(shelf):
    said = shell("check", shelf("far", written(if_="range >= long")))
    assert "for snapshot, tne, ugm and cepheus: aim" in said.stdout
    assert "Not for d10: line 4" in said.stdout + said.stderr


def test_a_set_as_people_type_it_is_the_same(shelf):
    text = written("Is Attacked", "Attacker’s DEX ≥ 7 AND it IS NOT hurt", "DO", "Subtract 2")
    shelf("typed", "").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    game = Game(scenario("ugm", house_rules="TYPED")).do("set Bo traits=Aim", "attack Bo roll=1,1")
    assert "−2 aim" in game.said


@st.composite
def rules_of_any_words(draw):
    name = draw(st.sampled_from(GAMES))
    rules, pick = load_rules(name), lambda words: draw(st.sampled_from(list(words)))
    moment = pick([each for each in moments_of(rules) if not each.startswith("after")])
    who = ["it", "it", moments_of(rules)[moment].other or "it"]
    numbers = [key for key, each in unit_values(rules).items() if each.kind is int]

    def value():
        asked = f"{pick(who)}.{pick(numbers)}", f"weapon.{pick(weapon_values(rules))}"
        return pick(["0", "-3", "999999", "level", "luck", f"{pick(who)}.distance", *asked])

    def effect():
        verb, usage = pick((verb, each.usage) for verb, each in effects_of(rules).items())
        fills = {
            "[WHO]": pick(who), "N": pick(["2D", value()]), "VALUE": value(), "DICE": "1D",
            "FIELD": pick([*unit_values(rules), *rules.settings, "luck", "ammo"]), "NAME": "x",
            "CONDITION": '"dazed"', "TEXT": f"{{{value()}}}", "by": "by", "to": "to", "=": "=",
        }  # fmt: skip
        return " ".join([verb, *(fills[w] for w in usage.split(" [")[0].split() if w in fills)])

    test = f"{value()} {pick('<>=')} {value()} or {pick(who)}.{pick(unit_values(rules))} or yes"
    return name, moment, pick(["yes", test]), effect()


@fuzz
@given(rules_of_any_words())
def test_any_rule_that_is_read_leaves_the_fight_sound(rule):
    name, when, test, do = rule
    try:
        game = trying(name, f"any: {{for: everyone, when: {when}, if: '{test}', do: '{do}'}}")
    except Refusal:
        return
    lines = [f"Ana: attack Bo roll={HIT[name]}", "round", f"Ana: attack Cy roll={MISS[name]}"]
    for line in [*lines, "Ana: use any on=Bo", "heal Bo 1", "damage Cy 99", *["auto"] * 4, "round"]:
        with suppress(Refusal):
            game.do(line)  # which checks the invariants


@fuzz
@given(
    st.lists(
        st.sampled_from([*"()[]{}.,'\"-+*/<=!\\:#\0²", "it", "is", "not", "dex", "1", "2D", "if"])
    )
)
def test_any_text_is_read_or_refused(pieces):
    text = " ".join(pieces)
    for rule in ({"if": text, "do": "add 1"}, {"do": f"add {text}"}, {"do": f"say {text}"}):
        with suppress(Refusal):
            Game(scenario("ugm", traits={"t": {"for": "everyone", "when": "attacks", **rule}})).do(
                "attack Bo"
            )
