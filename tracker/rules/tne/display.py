"""A character in the panes and on its sheet."""

from collections.abc import Iterator

from tracker.engine.meanings import Badge, Line, Pool, Row, Section, Tone
from tracker.rules.tne.character import Character, Level, brief, spoken
from tracker.rules.tne.tables import Location, Tables
from tracker.rules.tne.weapons import Weapon
from tracker.rules.tne.wounds import clock

_TONES: tuple[Tone, ...] = ("quiet", "plain", "warn", "bad", "bad")  # by Level


def row(unit: Character) -> Row:
    """The pane has room for one location, so it has the worst, against its Base."""
    worst = [] if unit.dead else _worst_first(unit)[:1]  # it may not be what killed
    health = [
        Pool(
            location,
            unit.wounds.get(location, 0),
            brief(location),
            unit.base(location),
            shape="figure" if location in worst else "unlisted",
            tone=_TONES[unit.level(location)],
        )
        for location in unit.locations
    ]
    weapon = Badge("weapon", "quiet", unit.wielded.name if unit.wielded else "unarmed")
    pools = [
        Pool("initiative", unit.initiative_now, shape="unlisted"),  # the order pane has it
        Pool("asset", unit.small_arms, "Asset", parts=[weapon]),
    ]
    return Row(pools, health, list(badges(unit, known=True)))


def _worst_first(unit: Character) -> list[Location]:
    return sorted(unit.wounds, key=lambda each: (-unit.level(each), -unit.wounds[each]))


def badges(unit: Character, *, known: bool) -> Iterator[Badge]:
    """Most urgent first. Unless the unit's numbers are `known`, only what shows from outside."""
    if unit.dead:
        yield Badge("dead", "bad")
    if unit.bleeding:
        yield Badge("bleeding", "bad", f"bleeding {clock(unit)}" if known else "")
    if unit.unconscious and not unit.dead:
        yield Badge("unconscious", "bad")
    elif not (unit.standing or unit.dead):
        yield Badge("cannot-act", "bad")
    if unit.worst and (unit.worst == Level.CRITICAL or not unit.dead):
        yield Badge(str(unit.worst), _TONES[unit.worst])
    if unit.standing:
        yield from _bearing(unit, known)
        if not unit.wounds:
            yield Badge("", "quiet", "unhurt")
    if known and not unit.dead:
        if unit.broken:
            yield Badge("broken-bone", "bad")
        if limbs := [brief(each) for each in unit.wounds if _impaired(unit, each)]:
            yield Badge("impaired", "warn", f"impaired {'/'.join(limbs)}")
    if known and not unit.dead and (others := _worst_first(unit)[1:]):
        listed = " ".join(f"{brief(each)} {unit.wounds[each]}" for each in others)
        yield Badge("", "plain", f"also {listed}")


def _bearing(unit: Character, known: bool) -> Iterator[Badge]:
    if unit.flinching and known:
        yield Badge("flinching", "warn", "loses action")
    if unit.aiming:
        yield Badge("aiming", "good")
    if unit.moving:
        yield Badge("moving")
    shown = {"prone": unit.prone, "braced": unit.braced, "obscured": unit.obscured}
    yield from (Badge(name) for name, on in shown.items() if on)


def _impaired(unit: Character, location: Location) -> bool:
    return unit.book.locations[location].limb and unit.level(location) >= Level.SLIGHT


def sheet(unit: Character) -> list[Section]:
    sections = [
        Section("Damage (slight/serious/critical)", [_wound(unit, at) for at in unit.locations]),
        Section((unit.grade or "character").capitalize(), list(_character(unit))),
    ]
    sections += [
        Section(f"Weapon: {each.name}", list(_weapon(each, unit.book))) for each in unit.carried
    ]
    if unit.skills:
        sections.append(Section("Skills", [Line(name, str(n)) for name, n in unit.skills.items()]))
    return sections


def _wound(unit: Character, location: Location) -> Line:
    text = f"{unit.wounds.get(location, 0)} ({'/'.join(map(str, unit.thresholds(location)))})"
    if level := unit.level(location):
        text += f" {level}"
    if location in unit.broken:
        text += ", broken"
    return Line(spoken(location), text, _TONES[level])


def _worn(now: int, whole: int) -> str:
    return str(whole) if now == whole else f"{now} of {whole}"


def _character(unit: Character) -> Iterator[Line]:
    yield Line("STR, AGL, CON", f"{_worn(unit.strength, unit.str_)}, {unit.agl}, {unit.con}")
    yield Line("Initiative", _worn(unit.initiative_now, unit.initiative))
    yield Line("Small arms", f"asset {unit.small_arms}, skill {unit.skill}")
    levels = unit.book.expertise
    yield Line("Expertise", f"{unit.expertise}, misses on {levels[unit.expertise].misses_from}+")
    if unit.grade is None and unit.expertise + 1 < len(levels):
        yield Line("Next level", f"{levels[unit.expertise + 1].xp} XP", "quiet")
    yield Line("Melee", f"asset {unit.melee}, damage {unit.unarmed}")
    for value in sorted(set(map(unit.armour_at, unit.locations)) - {0}, reverse=True):
        covered = [brief(each) for each in unit.locations if unit.armour_at(each) == value]
        everywhere = len(covered) == len(unit.locations)
        yield Line(f"Armour {value}", "all over" if everywhere else ", ".join(covered))
    yield Line("Stance", unit.stance + ", two hands" * unit.two_handed)
    if unit.speed:
        yield Line("Last moved", f"{unit.speed} m")
    if unit.advanced:
        yield Line("Advanced" if unit.advanced > 0 else "Back", f"{abs(unit.advanced)} m")


def _weapon(weapon: Weapon, book: Tables) -> Iterator[Line]:
    if weapon.melee:
        yield Line("Dam, pen", f"{weapon.dam}d6, {weapon.pen}")
        return
    yield Line("ROF, dam, pen", f"{weapon.rof}, {weapon.dam}d6, {weapon.pen}")
    burst = f", burst {weapon.recoil_of(burst=True)}" if weapon.automatic else ""
    yield Line("Recoil", f"{weapon.recoil}{burst}")
    yield Line("Bands", "/".join(str(band.reach * weapon.range) for band in book.bands) + " m")
    extras = {
        "handgun": weapon.handgun,
        "shotgun": weapon.shotgun,
        "sights": weapon.sights,
        "smart link": weapon.smart_link,
        f"scope ×{weapon.scope}": weapon.scope,
        "enhanced": weapon.enhanced,
    }
    if held := [name for name, on in extras.items() if on]:
        yield Line("Also", ", ".join(held))
