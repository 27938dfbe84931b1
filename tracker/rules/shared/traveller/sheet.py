"""How a character is shown."""

from collections.abc import Iterator

from tracker.engine.meanings import Badge, Line, Pool, Section, Tone
from tracker.engine.text import signed
from tracker.rules.shared.traveller.character import Character
from tracker.rules.shared.traveller.notation import PHYSICAL, scores
from tracker.rules.shared.traveller.weapons import Weapon


def _tone(now: int, full: int) -> Tone:
    return "bad" if not now else "warn" if now < full else "plain"


def stat_pools(unit: Character, letters: int = 3) -> list[Pool]:
    stats = zip(PHYSICAL, unit.body, unit.full, strict=True)
    return [
        Pool(stat.lower(), now, stat[:letters], tone=_tone(now, full)) for stat, now, full in stats
    ]


def state_badges(unit: Character) -> list[Badge]:
    state = unit.body.state
    if state == "seriously-wounded":
        return [Badge(state, "bad", "serious"), Badge("unconscious", "bad")]
    return [Badge(state, "bad")] if state else []


def character_sheet(unit: Character) -> list[Section]:
    stats = [
        Line(stat, f"{now} of {full}" if now < full else str(full), _tone(now, full))
        for stat, full in scores(unit.upp).items()
        for now in [unit.stat(stat)]
    ]
    stowed = (each for each in unit.carried if each is not unit.wielded)
    gear = [*_weapon_lines(unit, unit.wielded), *(next(_weapon_lines(unit, e)) for e in stowed)]
    if unit.armour:
        gear.append(Line("Armour", unit.armour))
    skills = [Line(name, str(level)) for name, level in unit.skills.items()]
    sections = [Section(f"UPP {unit.upp}", stats), Section("Gear", gear), Section("Skills", skills)]
    return [section for section in sections if section.lines]


def _weapon_lines(unit: Character, weapon: Weapon) -> Iterator[Line]:
    level, skill = unit.skill_with(weapon)
    blade = f", {weapon.size}" if weapon.size else ""
    yield Line(weapon.name, f"{weapon.damage}, {skill}-{level}{blade}")
    if weapon.range_dm:
        dms = weapon.range_dm.items()
        cells = (f"{band[0].upper()} {'no' if dm is None else signed(dm)}" for band, dm in dms)
        yield Line("Range", "  ".join(cells))
    if least := weapon.required:
        yield Line("Required", f"{least.stat} {least.value}, or {signed(least.dm)}")
    if edge := weapon.advantageous:
        yield Line("Advantage", f"{edge.stat} {edge.value} gives {signed(edge.dm)}")
