"""Ana, Bo and Cy, in any game, with traits of the scenario's own."""

import yaml

from tests.kit.armoury import scenario
from tests.support import Game
from tracker.engine.odds import bands
from tracker.engine.syntax.parsing import parse


def with_traits(rules, text, ana="", **more):
    """Ana has `ana`, or else every trait that is not for somebody else."""
    traits = yaml.load(text, yaml.BaseLoader)
    hers = ana or [name for name, each in traits.items() if "for" not in each]
    more = {"counters": "luck"} | more
    return scenario(rules, ana={"traits": hers, "counters": "luck 2"}, traits=traits, **more)


def trying(rules, text, ana="", **more):
    return Game(with_traits(rules, text, ana, **more))


def conditions(game, name):
    unit = next(each for each in game.fight.everyone.values() if each.name == name)
    return [each.name for each in unit.conditions]


def chance_to_hit(game, line="Ana: attack Bo"):
    """As the app shows it, when it asks for the dice."""
    order = parse(game.rules, game.fight, line)
    while not (question := game.question(order)).roll:
        order = order.answering(question, question.default)
    return sum(
        band.chance for band in bands(question.roll) if band.outcome not in ("miss", "suppressed")
    )
