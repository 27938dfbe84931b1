"""Traits that wait to be used."""

from typing import cast

from msgspec.structs import replace

from tracker.effects.listening import Listener
from tracker.effects.running import Runner
from tracker.engine.errors import Malformed
from tracker.engine.moments import traits_at
from tracker.engine.questions import Ask, Choice, keyed
from tracker.engine.state import Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word

_WHICH = Ask("which", "the trait", players=True)
_ANY = Choice("")
_WHOM = Ask("whom", "its target", players=True)


def _listeners(table: Table, actor: Unit) -> list[Listener]:
    """Anything that it carries can be used, in hand or not."""
    audience = cast(Runner, traits_at(table)).audience
    found = (e for weapon in (None, *actor.carried) for e in audience.of("used", actor, weapon))
    return list({each.rule.place: each for each in found}.values())


def offers(table: Table, actor: Unit) -> list[Choice]:
    """One that it cannot pay for is dim, with the reason."""
    runner = cast(Runner, traits_at(table))
    found: dict[str, Choice] = {}
    for listener in _listeners(table, actor):
        trait = runner.in_force.traits[fold(listener.rule.trait)]
        lack = listener.rule.body.lacks(runner.scene(table, listener, actor))
        if not (table.author and trait.secret) and found.get(trait.name, _ANY).enabled:
            found[trait.name] = Choice(trait.name, detail=lack or trait.about, enabled=not lack)
    return keyed(found.values())


def _worth_it(table: Table, actor: Unit, listeners: list[Listener]) -> list[Unit]:
    """Those for whom it could do something. A player is told that only of their own side."""
    runner = cast(Runner, traits_at(table))

    def may_do(unit: Unit) -> bool:
        if table.author and unit.side != actor.side:
            return runner.rules.standing(table.fight, unit)
        it, other = (each.unsuspecting() if table.author else each for each in (actor, unit))
        other = it if unit is actor else other
        scenes = ((e, runner.scene(table, replace(e, it=it), it, other)) for e in listeners)
        return not all(listener.rule.body.is_idle(scene) for listener, scene in scenes)

    units = table.known(table.fight.units.values())
    return list(filter(may_do, units)) or units


def use_trait(table: Table, actor: Unit, name: str, target: Unit | None) -> None:
    if not (choices := offers(table, actor) if table.fight.traits else []):
        raise Malformed(f"{actor.name} has no trait to use. One needs when: used.")
    if not name and choices[1:]:
        table.must_ask(f"Say which: use {choices[0].value}.")
        name = table.choose(_WHICH, f"{actor.name} uses what?", choices)
    name = match_word("trait", name or choices[0].value, [e.value for e in choices], prefix=True)
    runner = cast(Runner, traits_at(table))
    table.require(runner.rules.standing(table.fight, actor), f"{actor.name} cannot act.")
    chosen = next(each for each in choices if each.value == name)
    table.require(chosen.enabled, f"{actor.name} cannot use {name}: {chosen.detail}.")
    listeners = [each for each in _listeners(table, actor) if each.rule.trait == name]
    if target is None and any(each.rule.has_target for each in listeners):
        table.must_ask(f"Say on whom: use {name} on=TARGET.")
        among = _worth_it(table, actor, listeners)
        target = table.unit(_WHOM, f"{actor.name} uses {name} on whom?", among)
    scenes = [runner.scene(table, each, actor, target) for each in listeners]
    text = f"{actor.name} uses {name}{f' on {target.name}' if target else ''}."
    table.say(text, public=None if scenes[0].secret else text, about=[actor, target or actor])
    for listener, scene in zip(listeners, scenes, strict=True):
        lack = listener.rule.body.lacks(scene)
        table.require(not lack, f"{actor.name} cannot use {name}: {lack}.")
        if lack:
            listener.rule.body.waive(scene)
        if not listener.rule.body.run(scene):
            why = f": it works only {unmet}" if (unmet := listener.rule.body.unmet(scene)) else ""
            why = why.replace("only unless", "unless", 1)
            told = None if scene.secret else "  Nothing comes of it."
            table.say(f"  Nothing comes of it{why}.", tone="quiet", own=told, about=[actor])
