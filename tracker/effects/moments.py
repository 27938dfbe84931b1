"""The moments that a trait can name, and what it knows and can change at each."""

from typing import Literal, NamedTuple

from tracker.engine.moments import Value
from tracker.engine.ruleset import Rules

Changing = Literal["", "roll", "outcome", "damage"]

_DAMAGE = {"damage": Value(int, "the points, so far")}
_ROLL = {
    "natural": Value(int, "the dice of the roll, with no modifier"),
    "margin": Value(int, "by how much it succeeded; below 0, failed"),
}
_CHECK = {"check": Value(str, "the skill or the name of the check")}


class Moment(NamedTuple):
    help: str
    other: str = ""  # what the other unit is called
    changing: Changing = ""
    facts: dict[str, Value] = {}
    attack: bool = False  # it has the game's facts of an attack too


_ROLLING = {
    "attacks": Moment("before its roll to hit", "target", "roll", {}, True),
    "is attacked": Moment("before a roll to hit it", "attacker", "roll", {}, True),
    "hits": Moment("its roll hits, before any damage", "target", "outcome", _ROLL, True),
    "misses": Moment("its roll misses", "target", "outcome", _ROLL, True),
    "is hit": Moment("a roll hits it, before any damage", "attacker", "outcome", _ROLL, True),
    "is missed": Moment("a roll misses it", "attacker", "outcome", _ROLL, True),
    "deals damage": Moment("its damage is rolled", "target", "damage", _ROLL | _DAMAGE, True),
    "takes damage": Moment("an attack's damage, next", "attacker", "damage", _ROLL | _DAMAGE, True),
    "wounds": Moment("after its attack has done damage", "target", "", _ROLL | _DAMAGE, True),
    "checks": Moment("before any other roll of its own", "", "roll", _CHECK),
    "passes": Moment("such a roll succeeds", "", "outcome", _CHECK | _ROLL),
    "fails": Moment("such a roll fails", "", "outcome", _CHECK | _ROLL),
}
_ALWAYS = {
    "is wounded": Moment("after any damage, the GM's too", "attacker", "", _ROLL | _DAMAGE, True),
    "is healed": Moment("after any healing"),
    "falls": Moment("it is out of the fight"),
    "starts turn": Moment("its first turn of a round begins"),
    "ends turn": Moment("that turn ends"),
    "round starts": Moment("a round begins"),
    "round ends": Moment("nobody is left to act"),
    "joins": Moment("it enters the fight"),
    "rests": Moment("it has rested"),
    "used": Moment("the GM gives the command use", "target"),
}
WHOSE = ("it", "ally", "enemy", "anyone")
OF_THE_FIGHT = ("round starts", "round ends")
AFTER = "after "


def moments_of(rules: Rules) -> dict[str, Moment]:
    """`after VERB` is one for each command that a unit gives."""
    verbs = (each.verb for each in rules.commands.values() if each.actor != "none")
    after = {AFTER + verb: Moment("") for verb in verbs if verb not in ("auto", "note")}
    return (_ROLLING if rules.vocabulary.facts is not None else {}) | _ALWAYS | after
