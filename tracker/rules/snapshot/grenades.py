"""A grenade goes off at the end of the round, and with no map the GM says whom it catches."""

from functools import reduce
from operator import or_

from tracker.engine import moments
from tracker.engine.bookkeeping import kit
from tracker.engine.dice import read_dice
from tracker.engine.errors import listed
from tracker.engine.naming import find_units
from tracker.engine.questions import Ask, reference
from tracker.engine.state import BaseWeapon, clone
from tracker.engine.table import Table
from tracker.engine.text import fold, plural
from tracker.rules.shared.mapped.aiming import Area, around, caught, landing
from tracker.rules.shared.mapped.looking import outlook
from tracker.rules.shared.mapped.state import place_of
from tracker.rules.shared.traveller.weapons import Weapon
from tracker.rules.shared.traveller.wounds import DAMAGE, WOUND_ASKS, named_places, roll_wound
from tracker.rules.snapshot.facing import face
from tracker.rules.snapshot.numbers import Action
from tracker.rules.snapshot.state import Grenade, SnapshotFight, Trooper
from tracker.space import cells

CATCH = Ask("catch", "whom a grenade catches")
_GRENADE = Weapon(name="grenade", damage="1D")  # to traits, which go by the name
BLAST_ASKS = (CATCH, DAMAGE, *WOUND_ASKS)


def is_grenade(weapon: BaseWeapon | None) -> bool:
    """One for the hand, and not its launcher."""
    return bool(weapon and weapon.blast is not None and fold(weapon.name).endswith("grenade"))


def _area(fight: SnapshotFight) -> Area:
    return around(fight.squares_in(fight.book.blast_metres))


def aim_grenade(fight: SnapshotFight, actor: Trooper, action: Action, at: str, table: Table) -> str:
    """Its square, if it is thrown at one."""
    if not (fight.map and (at or table.guided)):
        return ""
    reach = fight.squares_in(action.metres) if action.metres else cells.LARGEST
    at = landing(fight, actor, at, _area(fight), "grenade", table, reach=reach)
    face(fight, actor, at, table)
    return at


def throw(
    fight: SnapshotFight, actor: Trooper, at: str, whom: Trooper | None, table: Table
) -> None:
    """Units named at the throw are the default when it goes off."""
    named = table.tape.answer(CATCH.key) or (reference(whom) if whom else "none")
    aimed_at = [] if fold(named) == "none" else find_units(fight, named)
    label, catches = f"{actor.name}'s grenade", [unit.id for unit in aimed_at]
    seen_by = table.witnesses([actor]) if fight.map else []
    if live := in_its_hand(fight, actor):
        fight.grenades.remove(live)
        table.announce("  It is the one that was picked up.", actor)
    weapon = live.weapon if live else _take_one(actor, table)
    fight.grenades.append(
        Grenade(
            thrower=actor.id, label=label, catches=catches, at=at, seen_by=seen_by, weapon=weapon
        )
    )
    text = f"  The grenade {f'lands at {at}, and ' * bool(at)}goes off at the end of the round."
    table.announce(text, *[actor] * bool(fight.map), tone="warn")
    for side in table.sides if seen_by else ():
        if side not in seen_by and known_as(fight, fight.grenades[-1], side):
            table.tell([side], f"A grenade lands at {at}.", tone="warn")


def within_reach(fight: SnapshotFight, actor: Trooper) -> Grenade | None:
    """A live one that it knows of, on its square or the next."""
    live = [e for e in fight.grenades if fight.map and e.at and known_as(fight, e, actor.side)]
    near = fight.plan.unshielded(actor.square, 1) if live else 0
    return next((each for each in live if cells.holds(near, cells.number(place_of(each.at)))), None)


def in_its_hand(fight: SnapshotFight, actor: Trooper) -> Grenade | None:
    return next((e for e in fight.grenades if e.holder == actor.id), None)


def carry_on(fight: SnapshotFight, table: Table) -> None:
    """One that is held goes where its holder does, and stays where that falls or leaves."""
    for grenade in (each for each in fight.grenades if each.holder):
        holder = fight.units.get(grenade.holder)
        if holder and holder.at and holder.at != grenade.at:
            grenade.at, grenade.seen_by = holder.at, table.witnesses([holder])
        if not (holder and holder.conscious):
            grenade.holder = ""


def _take_one(actor: Trooper, table: Table) -> Weapon | None:
    """Of those that it carries. With none on its sheet, nobody is counting."""
    if not (weapon := max(_carried(actor), key=_any_left, default=None)):
        table.say("  It has none on its sheet, so they are not counted.", tone="quiet")
        return None
    if not weapon.covers() and weapon.spares_left != 0:
        kit.refill(weapon)
    if _any_left(weapon):
        kit.fire(actor, weapon, table)
    if weapon.magazine and weapon.spares_left is not None:
        left = (weapon.rounds or 0) + weapon.magazine * weapon.spares_left
        text = f"  {actor.name} has {plural(left, 'grenade') if left else 'no grenade'} left."
        table.say(text, tone="quiet", own=text, about=[actor])
    return clone(weapon)


def _carried(actor: Trooper) -> list[Weapon]:
    return [each for each in actor.carried if each.blast is not None and not each.dropped]


def _any_left(weapon: Weapon) -> bool:
    return weapon.covers() or weapon.spares_left != 0


def has_run_out(actor: Trooper) -> bool:
    return bool(carried := _carried(actor)) and not any(map(_any_left, carried))


def known_as(fight: SnapshotFight, grenade: Grenade, side: str | None) -> str:
    """Nothing, to a side that saw neither the throw nor the square."""
    where = f" at {grenade.at}" if grenade.at and fight.map else ""
    if side is None or not (fight.map and grenade.seen_by) or side in grenade.seen_by:
        return grenade.label + where
    in_view = grenade.at and cells.holds(outlook(fight, side), cells.number(place_of(grenade.at)))
    return f"A grenade{where}" if in_view else ""


def threatened(fight: SnapshotFight, side: str | None) -> int:
    """The squares that the live grenades of which a side knows would catch, as the doors are."""
    live = (e for e in fight.grenades if fight.map and e.at and known_as(fight, e, side))
    squares = (cells.number(place_of(each.at)) for each in live)
    on_map = (each for each in squares if cells.holds(fight.plan.everywhere, each))
    return reduce(or_, (_area(fight)(fight.plan, each) for each in on_map), 0)


def explode(fight: SnapshotFight, table: Table) -> None:
    if not fight.grenades:
        return
    carry_on(fight, table)
    grenades, fight.grenades = fight.grenades, []
    damages = [read_dice(e.weapon.damage if e.weapon else fight.options.grenade) for e in grenades]
    on = named_places(table, damages[0].number)
    for grenade, dice in zip(grenades, damages, strict=True):
        living = [unit for unit in fight.units.values() if not unit.dead]
        expected = [unit for unit in living if unit.id in grenade.catches]
        bang = f"{known_as(fight, grenade, None)} goes off"
        squares = fight.plan.everywhere if fight.map and grenade.at else 0
        if cells.holds(squares, cells.number(place_of(grenade.at))):
            victims = caught(fight, grenade.at, _area(fight), table)
        else:
            victims = table.units(CATCH, f"{bang}. Whom does it catch?", living, expected)
        names = listed(unit.name for unit in victims) or "nobody"
        if grenade.seen_by:
            table.say(f"{bang}, and catches {names}.", tone="warn")
            for side in table.sides:
                if what := known_as(fight, grenade, side):
                    table.tell([side], f"{what} goes off.", tone="warn")
        else:
            table.say(f"{bang}, and catches {names}.", tone="warn", public=f"{bang}.")
        for unit in victims:
            by = fight.units.get(grenade.thrower)
            verdict = moments.blow(table, by, unit, grenade.weapon or _GRENADE)
            roll_wound(unit, dice, on if len(on) in (1, dice.number) else (), verdict, table, by=by)
