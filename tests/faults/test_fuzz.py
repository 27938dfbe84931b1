"""Whatever is typed gets a result or a clear refusal, and never a bug report."""

import time
import tracemalloc
from contextlib import contextmanager
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.faults.fights import LONG
from tests.support import Game, saved
from tracker.crashes import Bug
from tracker.engine import limits
from tracker.engine.dice import read_dice
from tracker.engine.errors import Refusal
from tracker.engine.fields import specs
from tracker.engine.order import Order
from tracker.engine.state import clone
from tracker.files.shipped import samples
from tracker.rules import rule_set_ids

SECONDS, BYTES = 5, 200_000_000  # for one line; processor time, with memory tracing on
SIGNS = [*"!:=,\"'#{}[]?*+-.%/\\", "", " ", "\t", "\0", "\x1b[2J", "\udc80", "²", "٣", "ß", "İ"]
NUMBERS = ["0", "1", "2", "3", "7", "10", "-1", "1000", "1000000", "-1000000", "9" * 30, "1.5"]
VALUES = ["yes", "no", "none", "2D+1", "1000d1000", "1,2,3", "{}", "[]", "{a: 1}", "[[]]", "A1"]
HUGE = [
    *(sign * 9_000 for sign in '!:=,"{[ '),
    "damage " + "a," * 4_000 + " 1",
    "damage " + "a " * 4_000,
    "add x " + "a=1 " * 2_000,
    "add x notes=" + "[" * 9_000,
    "add x conditions=" + "[" * 9_000,
    "add x count=1000000",
    "roll 999999d999999",
    "roll d6 roll=" + "1," * 4_000,
    "undo 1000000",
    "x" * (limits.LINE + 1),
]
every_rule_set = pytest.mark.parametrize("rules", rule_set_ids())


@contextmanager
def result_or_refusal():
    if LONG:
        tracemalloc.start()
    start = time.process_time()
    try:
        yield
    except Refusal as refusal:
        assert not isinstance(refusal, Bug), refusal.__cause__
        assert 0 < len(str(refusal)) < 1_000
        assert not any(control in str(refusal) for control in "\x1b\0")
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert not LONG or (time.process_time() - start < SECONDS and peak < BYTES)


@cache
def scenario(rules):
    return next(each for each in samples() if each.rules == rules).path.read_text()


@cache
def started(rules):
    game = Game(scenario(rules))
    return game, clone(game.fight)


@cache
def values(rules):
    fight = started(rules)[1]
    units = [word for unit in fight.units.values() for word in (unit.name, unit.key, unit.side)]
    odd = st.lists(st.sampled_from(SIGNS + NUMBERS + units), max_size=3).map("".join)
    return st.one_of(*map(st.sampled_from, (NUMBERS, units, VALUES)), odd, st.text(max_size=6))


@cache
def lines(rules):
    """Mostly a real verb with its own words, so that the line gets past the parser."""
    game, value = started(rules)[0], values(rules)
    fields = [spec.name for spec in specs(game.rules.unit_type).values()]
    names = st.sampled_from([unit.name for unit in game.fight.units.values()])

    def line(command):
        keys = [each.name for each in command.parameters] + [ask.key for ask in command.asks]
        keys += [*fields, *game.rules.settings] if command.takes_fields else []
        words = [word for each in command.parameters for word in (each.name, *each.literals)]
        key = st.sampled_from(keys or ["x"])
        word = names | value | st.sampled_from(words or ["x"])
        return st.builds(
            lambda *parts: " ".join([*parts[:2], *parts[2], *parts[3]]),
            st.sampled_from(["", "!"]) | names.map("!{}:".format) | value.map("{}:".format),
            st.just(command.verb),
            st.lists(word, max_size=3),
            st.lists(st.builds("{}={}".format, key, value), max_size=2),
        )

    commands = [each for each in game.rules.commands.values() if each.verb not in ("undo", "redo")]
    return st.one_of(*map(line, commands), st.lists(value).map(" ".join))


@every_rule_set
@settings(max_examples=3_000 if LONG else 50)
@given(data=st.data())
def test_any_command_line(rules, data):
    game, start = started(rules)
    game.fight, game.events = start, []
    for line in data.draw(st.lists(lines(rules), min_size=3, max_size=5)):
        if line.strip("! ").lower().startswith(("undo", "redo")):
            continue  # a fight in memory has no history
        with result_or_refusal():
            game.do(line).json()


@every_rule_set
@settings(max_examples=300 if LONG else 8)
@given(data=st.data())
def test_any_answer_to_any_question(rules, tmp_path_factory, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRACKER_HOME", str(tmp_path_factory.mktemp("home")))
        encounter = saved(scenario(rules), interactive=True)
        verbs = st.sampled_from(list(encounter.rules.commands))
        for _ in range(20):
            with result_or_refusal():
                if encounter.waiting and data.draw(st.integers(0, 7)):
                    choices = [each.value for each in encounter.waiting.question.choices]
                    encounter.answer(data.draw(values(rules) | st.sampled_from(choices or ["1"])))
                else:
                    encounter.do(Order(data.draw(verbs), forced=True, guided=True))


@every_rule_set
def test_huge_lines(rules):
    encounter = saved(scenario(rules))
    for line in HUGE:
        with result_or_refusal():
            encounter.do(line)


@settings(max_examples=20_000 if LONG else 200)
@given(st.text("0123456789dD%+-− ²٣", max_size=12) | st.text(max_size=12))
@example("1000d1000+999999")
@example("9" * 9_000 + "d6")
def test_any_dice(text):
    with result_or_refusal():
        dice = read_dice(text)
        assert 1 <= dice.number <= limits.DICE
        assert 2 <= dice.sides <= limits.SIDES_OF_A_DIE
        assert read_dice(str(dice)) == dice
