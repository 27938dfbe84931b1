"""A key means the same in every game that ships."""

import random
from collections import defaultdict

from tests.contract.walking import SAMPLES, any_answer
from tests.support import Game
from tracker.engine.errors import Refusal
from tracker.engine.order import Order
from tracker.engine.running.step import Asked, step
from tracker.rules import load_rules, rule_set_ids

MEANINGS = {
    "a": {"attack"},
    "b": {"recover", "stabilise", "aid", "cure"},
    "d": {"damage"},
    "f": {"range"},
    "g": {"aim"},
    "h": {"hold"},
    "j": {"initiative"},
    "k": {"act"},  # Snapshot's other actions are one command
    "L": {"reload"},
    "l": {"stance"},
    "m": {"move"},
    "p": {"preempt", "reaction"},
    "r": {"recon"},
    "s": {"suppress"},
    "t": {"task", "check", "throw", "save"},
    "w": {"wake"},
}


def test_each_single_key_has_one_meaning():
    found = {}
    for command in (each for name in rule_set_ids() for each in load_rules(name).own_commands):
        if len(command.key) == 1:
            found.setdefault(command.key, set()).add(command.verb)
    assert found == MEANINGS


# Each dial's key, and the arguments that it may change or ask for.
DIALS = {
    "+": {"dm", "shift", "ap", "op"},
    "-": {"dm", "shift", "defend", "defend_op", "defenders"},
    "=": {"totals"},
    ",": {"target"},
    "/": {"stat"},
    "a": {"mode", "no_ability", "advantage"},
    "b": {"burst"},
    "c": {"critical"},
    "d": {"dodge", "disadvantage"},
    "f": {"focus", "for"},
    "g": {"waive"},
    "h": {"at", "half"},
    "l": {"lines", "prone"},
    "m": {"dm"},
    "o": {"op", "obscured", "on"},
    "p": {"parry", "defend_op"},
    "r": {"range"},
    "s": {"surprise", "shots"},
    "t": {"two_handed", "to", "type"},
    "w": {"with"},
}


def _thing(dial):
    """A written game's flag comes last, after the dice that it keeps."""
    if "burst" in dial.label.lstrip("+−").split()[:1] or dial.sets.get("bursts"):
        return "burst"
    names = [dial.asks] if dial.asks else list(dial.sets)
    return names[-1].rstrip("_") if names[-1].endswith("_") else names[0]


def _first_roll(game, order, chance):
    """The dials beside it, if any answers lead there."""
    while True:
        try:
            asked = step(game.rules, game.fight, order, interactive=True, catalogue=game.library)
        except Refusal:
            return ()
        if not isinstance(asked, Asked):
            return ()
        if asked.question.roll:
            return asked.question.dials
        order = order.answering(asked.question, any_answer(chance, asked.question, game.board()))


def test_beside_a_roll_the_same_thing_has_the_same_key():
    chance, found = random.Random(1), defaultdict(set)
    for sample in SAMPLES:
        game = Game(sample.path.read_text())
        orders = [
            Order(command.verb, f"#{unit}", forced=True, guided=True)
            for command in game.rules.own_commands
            for unit in game.fight.units
        ]
        for order in orders:
            for dial in _first_roll(game, order, chance):
                if not dial.key.isupper():  # a capital only counts back down
                    found[dial.key, _thing(dial)].add(sample.rules)
    assert [pair for pair in found if pair[1] not in DIALS.get(pair[0], ())] == []
    assert found["m", "dm"] == set(rule_set_ids())
    assert found["b", "burst"] == {"snapshot", "tne", "cepheus"}
