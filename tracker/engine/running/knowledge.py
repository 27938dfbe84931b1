"""What the sides learn from a command about who is who.

The GM's names tell too much: Cultist 3 has two namesakes somewhere. So the other sides number
units as they meet them, and go on knowing an unseen unit as it was, whatever the GM does to it.
"""

from collections import defaultdict

from tracker.engine.errors import listed
from tracker.engine.naming import split_name, stem_of
from tracker.engine.roster.names import claim_name, has_aliases, in_public, reserve_name
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.state import AnyFight, Event, Memory, Unit
from tracker.engine.table import Table
from tracker.engine.views.board import Board

_KNOWN_AS = "The other sides know"


def learn(rules: Rules, before: AnyFight, fight: AnyFight, events: list[Event]) -> None:
    """Bring the sides' knowledge up to date, and put their lines of the log in their own names."""
    sides, now = fight.listed_sides, _in_public_view(fight)
    fight.former_sides = [side for side in before.viewers if side not in sides]
    was = _in_public_view(before)
    changed = [key for key in was if was[key] != now.get(key)]
    _remember(rules, before, fight, changed)
    met = {key: was[key][0] for key in was.keys() - fight.unmet}
    fight.unmet = [key for key, (name, *_) in now.items() if met.get(key) != name]
    for key in [key for key in fight.aliases if key not in now or key in fight.unmet]:
        del fight.aliases[key]
    if rules.is_being_set(fight) and _were_only_glimpsed(rules, fight, met.keys() - fight.unmet):
        _forget_names(fight)
    strangers = [key for key in fight.unmet if key not in met]
    events += _meet(rules, fight)
    _note_the_late(before, fight, strangers)
    for side in fight.viewers if has_aliases(fight) or before.aliases else ():
        reword = in_public(side, before, fight)
        for event in events:
            if side in event.told:
                event.told[side] = reword(event.told[side])
    events += _unmasked(rules, before, fight) if before.aliases != fight.aliases else []


def _were_only_glimpsed(rules: Rules, fight: AnyFight, met: set[str]) -> bool:
    """Whom a side saw while the GM was setting the field must not count among its numbers."""
    sides = fight.viewers
    return any(
        not any(side != unit.side and rules.knows_of(fight, side, unit) for side in sides)
        for unit in filter(None, map(fight.units.get, met))
    )


def _forget_names(fight: AnyFight) -> None:
    fight.unmet, fight.aliases, fight.public_numbers = list(_in_public_view(fight)), {}, {}
    fight.met_late = []


def _unmasked(rules: Rules, before: AnyFight, fight: AnyFight) -> list[Event]:
    """Those who see it are told that the two names are one."""
    found = []
    for unit in filter(None, map(fight.everyone.get, before.aliases)):
        mask, renumbered = before.aliases[unit.id], fight.same_numbers > before.same_numbers
        if (renumbered or before.everyone[unit.id].alias) and not unit.alias:
            text = f"{mask} is {'now called ' * renumbered}{fight.aliases.get(unit.id, unit.name)}."
            seeing = (s for s in fight.viewers if s != unit.side and rules.sees(fight, s, unit))
            found.append(Event("", fight.round, "info", dict.fromkeys(seeing, text)))
    return found


def start_afresh(table: Table, events: list[Event], side: str) -> None:
    """A side knows only the story and what it sees now, whatever its stand-ins have seen."""
    rules, fight = rules_of(table), table.fight
    events[:] = [each for each in events if not each.text.startswith(_KNOWN_AS)]
    for event in events:
        if event.kind != "story":
            event.told.pop(side, None)
    fight.memories.pop(side, None)
    _forget_names(fight)
    rules.forget(fight, side)
    rules.settle(fight, table)
    learn(rules, fight, fight, table.events)
    events += table.events


def _note_the_late(before: AnyFight, fight: AnyFight, strangers: list[str]) -> None:
    """So that a unit that appears takes no key from one that a side knew already."""
    remembered = (key for memories in before.memories.values() for key in memories)
    noted, waited = {*fight.unmet, *fight.met_late, *remembered}, set(before.unmet)
    newly = [key for key in strangers if key not in noted]
    if fight.met_late or not waited.isdisjoint(newly):
        fight.met_late += newly


def _in_public_view(fight: AnyFight) -> dict[str, tuple[str, str, str]]:
    """Who is who, of those that another side could know of."""
    units = fight.everyone.values()
    return {
        each.id: (each.alias or each.name, each.side, each.away)
        for each in units
        if each.away in ("", "fled")
    }


def _remember(rules: Rules, before: AnyFight, fight: AnyFight, changed: list[str]) -> None:
    for side in fight.viewers if changed else fight.memories.copy():
        memories, board = fight.memories.pop(side, {}), Board(rules, before, side)
        for key in changed:
            if key in board.units and not board.sees(key) and key not in memories:
                known, place = board.units[key], board.map.places.get(key) if board.map else None
                memories[key] = Memory(known.name, known.side, [*board.row(key).badges], place)
        for key in [key for key in memories if key in fight.units]:
            if rules.sees(fight, side, fight.units[key]):
                del memories[key]
        if memories:
            fight.memories[side] = memories


def _meet(rules: Rules, fight: AnyFight) -> list[Event]:
    """Name those that another side has just come to know of, and tell the GM of any alias."""
    viewers, namesakes = fight.viewers, defaultdict[str, list[Unit]](list)
    for unit in map(fight.everyone.__getitem__, fight.unmet):
        others = (s for s in viewers if s != unit.side and unit.id not in fight.memories.get(s, ()))
        if any(rules.knows_of(fight, side, unit) for side in others):
            namesakes[split_name(unit.alias or unit.name)[0]].append(unit)
    public, news, advice = fight.public_numbers, [], ""
    for stem, units in namesakes.items():
        shown = {*public.get(stem, ()), *(split_name(unit.name)[1] for unit in units)}
        masked = any(unit.alias or unit.name in fight.aliases.values() for unit in units)
        in_step = not masked and (fight.same_numbers or shown.issuperset(fight.numbers[stem]))
        for unit in units:
            fight.unmet.remove(unit.id)
            if in_step:
                reserve_name(public, unit.name)
                continue
            numbered = bool(units[1:])
            name = unit.alias if unit.alias and not numbered else stem_of(unit.alias or unit.name)
            alias = claim_name(public, name, numbered=numbered)
            if alias != unit.name:
                fight.aliases[unit.id] = alias
                news.append(f"{unit.name} as {alias}")
                if unit.name != stem_of(unit.name) and not masked:
                    advice = " The command renumber gives them your numbers."
    return [Event(f"{_KNOWN_AS} {listed(news)}.{advice}", fight.round, "quiet")] if news else []
