"""How a Snapshot unit is shown."""

from tracker.engine.meanings import Badge, Line, Pool, Row, Section
from tracker.rules.shared.traveller.sheet import stat_pools, state_badges
from tracker.rules.snapshot.points import earned
from tracker.rules.snapshot.state import Trooper
from tracker.rules.snapshot.wound_effects import tier_of


def row(unit: Trooper) -> Row:
    parts = [Badge("debt", "warn", f"owes {unit.debt}")] if unit.debt else []
    parts += [Badge("at", "quiet", unit.at)] if unit.at else []
    ap = Pool("ap", unit.ap, "AP", max(unit.ap, unit.round_ap), parts=parts)
    return Row([ap], stat_pools(unit, letters=1), badges(unit, figures=True))


def badges(unit: Trooper, *, figures: bool) -> list[Badge]:
    found = state_badges(unit)
    if unit.dead:
        return found
    if unit.knockdown:
        found.append(Badge("knocked-down", "bad"))
    if unit.stealth:
        found.append(Badge(unit.stealth, "info"))
    if tier := tier_of(unit):
        name = unit.book.wound_tiers[tier - 1].name
        known = figures and unit.conscious and unit.penalty
        text = f"{name.replace('-', ' ')} −{unit.penalty}" if known else ""
        found.append(Badge(name, "warn", text))
    elif unit.hurt and not figures:
        found.append(Badge("hurt", "warn"))
    if unit.posture != "standing":
        found.append(Badge(unit.posture, "quiet"))
    return found


def points_section(unit: Trooper) -> Section:
    full = unit.full
    initiative = f"{unit.book.ap_per_initiative}×{unit.initiative}"
    less = f" −{unit.penalty}" if unit.penalty else ""
    lines = [
        Line("Left", f"{unit.ap} of {unit.round_ap}"),
        Line("Each round", f"{earned(unit).total} ({full.DEX}+{full.END}+{initiative}{less})"),
        Line("Initiative", str(unit.initiative)),
    ]
    if unit.debt:
        lines.append(Line("Owed", f"{unit.debt} off the next round", "warn"))
    if unit.round_damage:
        lines.append(
            Line("This round", f"{unit.round_damage} damage; over {full.DEX} fells", "warn")
        )
    traits = [unit.species, unit.posture, "bulky" * unit.bulky, unit.at]
    lines.append(Line("Is", ", ".join(filter(None, traits))))
    return Section("Action points", lines)
