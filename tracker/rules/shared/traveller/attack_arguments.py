"""What an attack's arguments offer, and what they mean."""

from typing import Annotated, cast

from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg
from tracker.engine.questions import Ask, Choice, Dial, keyed
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.shared.mapped.aiming import blocked, likeliest, or_a_blast, target_choice
from tracker.rules.shared.mapped.state import steps
from tracker.rules.shared.traveller.character import AnyTravellerFight, Character
from tracker.rules.shared.traveller.ranges import within_reach
from tracker.rules.shared.traveller.weapons import BANDS, UNARMED, Band, Weapon

_BAND = Ask("band", "the range, when the weapon cannot be used at the known one")
_BAND_CHOICES = keyed([*BANDS, "none"])
KNOWN = Choice("known", "last known", "k")
_RANGE_CHOICES = [*_BAND_CHOICES, KNOWN]


def targets(table: Table, actor: Character | None) -> list[Choice]:
    """Enemies who are up, or failing those the fallen. Any other unit's key still answers."""
    fight = cast(AnyTravellerFight, table.fight)
    others = table.known(fight.enemies(actor) if actor else fight.units.values())
    living = [unit for unit in others if not unit.dead]
    offered = [unit for unit in living if unit.conscious] or living
    if actor and fight.map:
        offered.sort(key=lambda unit: steps(actor.at, unit.at))
    offered.sort(key=lambda unit: (not actor or unit.id != actor.target, unit.hidden))
    choices = (_target(fight, actor, unit) for unit in offered)
    return sorted(choices, key=lambda each: "" if each.enabled else each.detail)


def _target(fight: AnyTravellerFight, actor: Character | None, unit: Character) -> Choice:
    band = (actor and fight.band(actor, unit)) or ""
    why_not = blocked(fight, actor, unit)
    if actor and fight.map and not why_not:
        if actor.wielded.melee:
            why_not = "" if fight.beside(actor, unit) else "out of reach"
        elif not actor.wielded.reaches(band):
            why_not = "out of range"
    detail = ", ".join(filter(None, [unit.body.words, band, unit.armour]))
    return target_choice(unit, why_not, detail, band)


def likely_target(table: Table, actor: Character | None) -> str | None:
    return likeliest(targets(table, actor))


def _own_weapon(table: Table, actor: Character | None) -> str | None:
    return actor.wielded.name if actor else None


def _weapons(table: Table, actor: Character | None) -> list[Choice]:
    return kit.weapon_choices(table, actor, UNARMED.name)


TARGET = or_a_blast(Arg("{actor} attacks whom?", choices=targets, default=likely_target))
Range = Annotated[
    str,
    Arg(
        "At what range?",
        choices=lambda *_: _RANGE_CHOICES,
        default=lambda *_: KNOWN.value,
        metavar="BAND",
    ),
]
With = Annotated[
    str,
    Arg("With which weapon?", choices=_weapons, default=_own_weapon, metavar="WEAPON", early="w"),
]
Dm = Annotated[int, Arg("The modifier for terrain or situation?")]
On = Annotated[str, Arg(metavar="STAT,...")]


def chosen_weapon(actor: Character, name: str, table: Table) -> Weapon:
    """The unit's own, unless `with=` names another. One who has none keeps what a key picks."""
    if not name or fold(name) == fold(actor.wielded.name):
        return actor.wielded
    if name == UNARMED.name:
        return actor.book.fists
    weapon: Weapon = (kit.ready if actor.weapons else kit.from_library)(actor, name, table)
    if table.guided and not actor.weapons and actor.weapon is None:
        actor.weapon = weapon
        table.say(f"{actor.name}'s weapon is now the {weapon.name}.", tone="quiet")
    return weapon


def chosen_band(word: str, known: Band | None, weapon: Weapon, table: Table) -> Band | None:
    """A typed attack has only the range that it names. One begun by a key has the known range."""
    if known and (word == KNOWN.value or (table.guided and not word)):
        word = known
        if table.guided and not weapon.reaches(known):  # a refusal would hide the throw's keys
            prompt = f"{weapon.name} cannot be used at {known} range. At what range?"
            dials = [Dial("w", "another weapon", asks="with_")]
            word = table.choose(
                _BAND, prompt, _BAND_CHOICES, within_reach(weapon, known), dials=dials
            )
    return word if word in BANDS else None


def band_on_map(
    fight: AnyTravellerFight, actor: Character, at: str, word: str, weapon: Weapon, table: Table
) -> Band | None:
    """Typed or keyed, it is the map's. However wide the squares, a blow is at close range."""
    band = BANDS[0] if weapon.melee else fight.band_at(actor.at, at)
    if word in ("", KNOWN.value, band):
        return band
    table.require(False, f"By the map, that is at {band} range.")
    return chosen_band(word, band, weapon, table)
