"""Ammunition and counters, as every game's board shows them."""

from collections.abc import Collection

from tracker.engine.bookkeeping.kit import describe, in_hand, listed_weapons, spares_of, traits_of
from tracker.engine.meanings import Line, Pool, Section, Tone
from tracker.engine.state import AnyFight, Unit
from tracker.engine.text import fold, plural


def pools(unit: Unit) -> list[Pool]:
    found = [Pool(each.name, each.left, each.name, each.full or None) for each in unit.counters]
    if (weapon := in_hand(unit.carried)) and (rounds := weapon.rounds) is not None:
        tone: Tone = "plain" if rounds else "bad"
        found.insert(
            0, Pool("ammo", rounds, "Ammo", weapon.magazine, tone=tone, details=spares_of(weapon))
        )
    return found


def traits(fight: AnyFight, unit: Unit, secrets: Collection[str]) -> list[Section]:
    """With what it has used of those that have a limit. `secrets` are folded names to leave out."""
    lines = {
        fold(name): Line(name + f" {level}" * (level != 1), weapon)
        for name, level, weapon in traits_of(unit)
    }
    for name in fight.traits if fight.traits_used else ():
        own = (
            use for key, use in fight.traits_used.items() if key.startswith(f"{unit.id} {name} ")
        )
        if times := sum(times for round_, times in own if round_ in (0, fight.round)):
            label, note, _ = lines.get(fold(name), Line(name, ""))
            used = f"used {plural(times, 'time')}"
            lines[fold(name)] = Line(label, ", ".join(filter(None, [note, used])), "warn")
    shown = [line for key, line in lines.items() if key not in secrets]
    return [Section("Traits", shown)] if shown else []


def sections(unit: Unit) -> list[Section]:
    held, worth_listing = in_hand(unit.carried), listed_weapons(unit)[1:]
    carried = [
        Line(
            each.name or "weapon",
            ", ".join(filter(None, ["in hand" * (each is held), describe(each)])),
        )
        for each in unit.carried
        if worth_listing or describe(each)
    ]
    counters = [
        Line(each.name, each.figures + f", refills each {each.refill}" * bool(each.refill))
        for each in unit.counters
    ]
    return [
        each for each in (Section("Carried", carried), Section("Counters", counters)) if each.lines
    ]
