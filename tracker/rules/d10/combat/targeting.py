"""Whom a unit may attack, and with what."""

from functools import partial

from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg
from tracker.engine.errors import Malformed
from tracker.engine.questions import Choice, unit_choice
from tracker.engine.table import Table
from tracker.rules.d10.damage import wounds
from tracker.rules.d10.detection.sight import beyond_offing, sight
from tracker.rules.d10.gear import Weapon
from tracker.rules.d10.points import ap
from tracker.rules.d10.position import ranges
from tracker.rules.d10.state import Fighter, Skirmish


def bar_to_attacking(fight: Skirmish, attacker: Fighter, target: Fighter) -> str:
    if not target.standing:
        return target.absence
    if target.side == attacker.side:
        return f"{target.name} is on {attacker.name}'s own side."
    known = sight(fight, attacker, target)
    if known in ("revealed", "concealed") and not target.exposures:
        return ""  # only an ally's report shows what is beyond the offing
    far = beyond_offing(fight, attacker, target)
    if far and (known == "cloaked" or fight.options.theatre == "planet"):
        return f"{target.name} is beyond the offing of {fight.offing} from {attacker.name}."
    if known == "cloaked":
        return f"{target.name} is cloaked from {attacker.name}."
    if known == "dark":
        return f"{target.name} is dark to {attacker.name}: recon must find it first."
    return ""


def targets(fight: Skirmish, unit: Fighter) -> list[tuple[int, Fighter]]:
    """Whom it may attack, with their ranges, nearest first."""
    found = (each for each in fight.enemies(unit) if not bar_to_attacking(fight, unit, each))
    return ranges.nearest_first(fight, unit, found)


def bar_to_paying(fight: Skirmish, unit: Fighter) -> str:
    price = ap.price(fight, unit, "attack", wounds.attack_cost(unit))
    return price.objection or _bar_to_using(unit, unit.carried[0])


def _bar_to_using(unit: Fighter, weapon: Weapon) -> str:
    if weapon.dropped:
        return f"{unit.name} has nothing in hand."
    return kit.bar_to_firing(unit, weapon) if weapon.magazine or weapon.spends else ""


def can_attack(fight: Skirmish, unit: Fighter) -> bool:
    return unit.standing and not bar_to_paying(fight, unit)


def wielded(unit: Fighter, name: str, table: Table) -> Weapon:
    """The weapon named, or else the one in hand."""
    weapon: Weapon = unit.carried[0]
    if name and unit.weapons:
        weapon = kit.ready(unit, name, table)
    elif name:
        weapon = next(each for each in unit.weapon if each.name == name)
    if bar := _bar_to_using(unit, weapon):
        table.require(False, bar)
    return weapon


def _targets(table: Table, actor: Fighter) -> list[Choice]:
    assert isinstance(table.fight, Skirmish)
    return [
        unit_choice(each, f"range {span}", f"range {span}" + ", concealed" * unseen)
        for span, each in targets(table.fight, actor)
        for unseen in [bool(table.author) and sight(table.fight, actor, each) == "concealed"]
    ]


def _nearest(table: Table, actor: Fighter) -> Fighter | None:
    """What Enter answers. If no answer would do, the refusal comes in place of the question."""
    fight = table.fight
    assert isinstance(fight, Skirmish)
    table.require(can_attack(fight, actor), bar_to_paying(fight, actor))
    if found := targets(fight, actor):
        return found[0][1]
    foes = (each for each in fight.enemies(actor) if each.standing)
    foe = min(foes, key=partial(ranges.distance, fight, actor), default=None)
    why = bar_to_attacking(fight, actor, foe) if foe else "No enemy is left."
    table.require(False, f"{actor.name} has no target. {why}")
    return None


def _weapons(table: Table, actor: Fighter) -> list[Choice]:
    if actor.weapons:
        return kit.weapon_choices(table, actor)
    if not actor.weapon[0].name:
        raise Malformed(f"{actor.name} has one weapon, with no name, so leave out with=.")
    return [Choice(each.name, detail=f"{each.degree}°") for each in actor.weapon]


TARGET = Arg(
    "{actor} attacks whom?",
    choices=_targets,
    default=_nearest,
    several=kit.holds_blast,
    or_place="at",
)
WEAPON = Arg(choices=_weapons, metavar="WEAPON")
