"""A unit's sheet."""

from collections.abc import Iterator

from tracker.engine.errors import listed
from tracker.engine.meanings import Line, Section
from tracker.engine.text import plural
from tracker.rules.d10.combat.level import terrain_percent
from tracker.rules.d10.damage import lines
from tracker.rules.d10.detection import hiding
from tracker.rules.d10.detection.sight import (
    HIDDEN,
    arrival,
    beyond_offing,
    lights,
    own_sight,
    sees,
    sight,
    stance,
    under_cloak,
)
from tracker.rules.d10.points import op
from tracker.rules.d10.position.ranges import nearest_first
from tracker.rules.d10.skills import skill_level, skills_of, tier_of
from tracker.rules.d10.state import Fighter, Skirmish

Spans = list[tuple[int, Fighter]]
_LISTED = 12  # enemies, nearest first


def sheet(fight: Skirmish, unit: Fighter, side: str | None) -> list[Section]:
    sections = [
        Section("Points", list(_points(fight, unit, side))),
        Section("Weapons and skills", list(_skills(fight, unit, side))),
    ]
    if side in (None, unit.side) and not unit.away:
        enemies = (e for e in fight.enemies(unit) if e.standing and (not side or sees(side, e)))
        spans = nearest_first(fight, unit, enemies)
        sections.append(Section("State", list(_state(fight, unit, side))))
        sections.append(Section("Enemies", list(_enemies(fight, unit, spans))))
        if side is None:
            sections.append(Section("Hidden from", list(_observers(fight, unit, spans))))
    return [section for section in sections if section.lines]


def _points(fight: Skirmish, unit: Fighter, side: str | None) -> Iterator[Line]:
    """What the gauges above the sheet do not tell."""
    extras = [("Locked AP", unit.locked_ap), ("AP owed", unit.owed_ap)]
    if side is None:
        extras += [("Concealment AP", unit.defence_ap), ("Banked AP", unit.banked_ap)]
    yield from (Line(label, str(points)) for label, points in extras if points)
    for pool in () if all(each.plain for each in unit.op) else unit.op:
        terms = [
            f"{pool.points}/{max(pool.full, pool.points)}",
            *([f"{pool.use} only"] if pool.use != "any" else []),
        ]
        terms += [f"+{pool.regain} a round"] * bool(pool.regain)
        terms += [f"{pool.when}: {'on' if pool.on else 'off'}"] * bool(pool.when)
        yield Line(op.label(pool), ", ".join(terms), "plain" if pool.counts else "quiet")
    front, back = lines.formation(fight, unit)
    yield Line("Front line", str(front))
    yield Line("Back line", str(back))


def _skills(fight: Skirmish, unit: Fighter, side: str | None) -> Iterator[Line]:
    untold = sum(each.dm for each in unit.conditions if each.secret and side)
    yield from (
        Line(each.name or "weapon", f"{each.degree}°") for each in unit.weapons or unit.weapon
    )
    for name, rating in skills_of(unit).items():
        if name != "weapon":
            now, tier = skill_level(fight, unit, name).total - untold, tier_of(unit, name)
            level = str(rating) if now == rating else f"{rating}, now {now}"
            yield Line(name, level if tier == "primary" else f"{level} ({tier})")


def _state(fight: Skirmish, unit: Fighter, side: str | None) -> Iterator[Line]:
    if crew := fight.crew(unit):
        yield Line("Crew", listed(each.name for each in crew))
    if unit.at:
        yield Line("At", unit.at)
    if fight.options.terrain_multiplier:
        yield Line("Terrain", f"{terrain_percent(fight, unit)}%")
    if fight.suppressed(unit):
        yield Line("Suppressed", f"through round {unit.suppressed_until}", "warn")
    if unit.reeling:
        yield Line("Reeling", "−2 attack AP next round", "warn")
    if unit.preparing:
        yield Line("Preparing", f"{unit.preparing.action}, {unit.preparing.paid} AP paid")
    if unit.standing and stance(fight, unit) == "revealed" and (unit.fought_in or unit.shaken_in):
        yield Line("May hide", f"from round {hiding.hides_from_round(fight, unit)}")
    if (captor := fight.units.get(unit.captor)) and (side is None or sees(side, captor)):
        yield Line("Captor", captor.name, "warn")
    if unit.forfeited_op:
        yield Line("OP surrendered", str(unit.forfeited_op))
    if unit.betrayals:
        # It may have been elsewhere, or on another side, so its own side is not told whom.
        whom = plural(len(unit.betrayals), "prisoner") if side else listed(unit.betrayals)
        yield Line("Its side betrayed", whom, "warn")


def _enemies(fight: Skirmish, unit: Fighter, spans: Spans) -> Iterator[Line]:
    """Each as this unit knows it."""
    for span, enemy in spans[:_LISTED]:
        word = _word(fight, unit, enemy)
        if word == "revealed":
            word = "" if own_sight(fight, unit, enemy) == "revealed" else "by report"
        yield Line(enemy.name, f"range {span}, {word}" if word else f"range {span}")
    if spans[_LISTED:]:
        yield Line("", f"and {len(spans) - _LISTED} more", "quiet")


def _observers(fight: Skirmish, unit: Fighter, spans: Spans) -> Iterator[Line]:
    """The unit as each of those enemies knows it, unless they all know it alike."""
    views = [Line(each.name, _as_seen_by(fight, each, unit)) for _, each in spans[:_LISTED]]
    if len({line.value for line in views}) > 1:
        yield from (line for line in views if line.value != "revealed")


def _as_seen_by(fight: Skirmish, observer: Fighter, unit: Fighter) -> str:
    word = _word(fight, observer, unit)
    when = min((arrival(fight, each, observer, unit) for each in lights(unit)), default=0)
    return f"{word} until round {when}" if word in HIDDEN and when > fight.round else word


def _word(fight: Skirmish, observer: Fighter, target: Fighter) -> str:
    known = sight(fight, observer, target)
    by_place = beyond_offing(fight, observer, target) or not under_cloak(target)
    return "in fog" if known == "cloaked" and by_place else known
