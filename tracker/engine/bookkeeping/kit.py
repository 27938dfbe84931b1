"""Several weapons, what is in hand, and ammunition.

A game's unit has a list `weapons`, whose first is in hand, and says so through `Unit.carried`.
One with no such list may have a single `weapon`, and may attack with any of the library's.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from tracker.engine.catalogue import look_up
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import (
    Field,
    Spec,
    items_of,
    read_struct,
    refuse_twins,
    specs,
    write_fields,
)
from tracker.engine.order import Order, make_order
from tracker.engine.questions import Choice, Dial
from tracker.engine.ruleset import rules_of
from tracker.engine.state import BaseWeapon, Counter, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, number_in, plural, read_name
from tracker.engine.tree import Tree, by_folded_key, line_of, located

W = TypeVar("W", bound=BaseWeapon)
OWN_SIDE = " (own side!)"  # after the friends whom a blast catches


def weapons_field(kind: type[BaseWeapon]) -> Field:
    help_ = "all that it carries, the one in hand first"
    return Field(
        help_, read=partial(_read_weapons, kind), write=_write_weapons, catalogue="weapons"
    )


def _read_weapons(kind: type[W], tree: Tree) -> list[W]:
    if isinstance(tree, str) and fold(tree) == "none":
        return []
    weapons = []
    for item in items_of(tree):
        weapons.append(weapon := read_struct(kind, item, "A weapon"))
        if "name" not in by_folded_key(item, "A weapon"):
            raise Malformed("Each of a unit's weapons needs a name.", line_of(item))
        with located(item):
            weapon.name = read_name(weapon.name)
    refuse_twins([each.name for each in weapons], "weapons", tree, ", or give one spares")
    return weapons


def _write_weapons(weapons: Sequence[BaseWeapon]) -> Tree:
    """Even a name that is its kind's default must be written."""
    return [{"name": each.name} | write_fields(each) for each in weapons]


def listed_weapons(unit: Unit) -> list[Any]:
    """Its `weapons`, if it has that list."""
    return getattr(unit, "weapons", []) if unit.carried else []


def in_hand(carried: Sequence[W]) -> W | None:
    return carried[0] if carried and not carried[0].dropped else None


def carry(unit: Unit, weapons: Sequence[BaseWeapon]) -> None:
    """Make these its list, in place of any single `weapon`."""
    if weapons and (single := specs(type(unit)).get("weapon")):
        setattr(unit, single.attribute, single.fresh_default())
    for weapon in weapons:
        weapon.name = weapon.name or "weapon"
    setattr(unit, specs(type(unit))["weapons"].attribute, list(weapons))


def take_up(unit: Unit, weapons: Sequence[BaseWeapon]) -> None:
    """Put these at the head of its list, in place of any of the same name."""
    names = {fold(each.name) for each in weapons}
    carry(unit, [*weapons, *(each for each in unit.carried if fold(each.name) not in names)])


def merge_single(unit: Unit) -> None:
    """A `weapon` that is given beside a list is the one in hand."""
    single = specs(type(unit)).get("weapon")
    if (
        single
        and listed_weapons(unit)
        and (given := getattr(unit, single.attribute)) != single.default
    ):
        weapons = given if isinstance(given, list) else [given]
        if not weapons[0].name:
            raise Malformed(f"{unit.name} has a list of weapons, so this one needs a name.")
        take_up(unit, weapons)


def from_library(unit: Unit, name: str, table: Table) -> Any:
    spec: Spec = specs(type(unit))["weapons"]
    return spec.read(look_up(spec, [name], table.catalogue))[0]


def weapon_choices(table: Table, unit: Unit | None, *others: str) -> list[Choice]:
    """What it carries, then `others` that anybody has, then the library's."""
    own = [Choice(each.name, detail=describe(each)) for each in unit.carried] if unit else []
    borrows = not (unit and listed_weapons(unit))
    names = () if table.author else table.catalogue.section("weapons")  # only the GM lends one
    library = (
        Choice(str(name), detail="not carried" * (not borrows), enabled=borrows) for name in names
    )
    found: dict[str, Choice] = {}
    for choice in (*own, *map(Choice, others), *library):
        found.setdefault(fold(choice.value), choice)
    return [each for each in found.values() if each.value]


def describe(weapon: BaseWeapon) -> str:
    terms = [f"{weapon.rounds}/{weapon.magazine}"] * bool(weapon.magazine)
    terms += spares_of(weapon)
    terms += [f"blast {weapon.blast}"] * (weapon.blast is not None)
    terms += [f"spends {weapon.spends}"] * bool(weapon.spends)
    return ", ".join(terms + ["dropped"] * weapon.dropped)


def spares_of(weapon: BaseWeapon) -> list[str]:
    if not weapon.magazine or weapon.spares_left is None:
        return []
    short = f" ({weapon.short} short)" * bool(weapon.short and weapon.spares_left)
    return [plural(weapon.spares_left, "spare") + short]


def find_weapon(unit: Unit, name: str, table: Table) -> Any:
    """One that it carries; or, by the GM's ruling, one that it dropped or the library has."""
    weapon = next((each for each in unit.carried if fold(each.name) == fold(name)), None)
    if weapon is None:
        weapon = from_library(unit, name, table)
        table.require(False, f"{unit.name} does not carry the {weapon.name}.")
    table.require(not weapon.dropped, f"{unit.name} has dropped the {weapon.name}.")
    return weapon


def draw(unit: Unit, weapon: BaseWeapon, table: Table, *, drop: bool = False) -> None:
    old = in_hand(unit.carried)
    cost = rules_of(table).price_to_draw(unit, weapon, drop)
    rules_of(table).pay_to_draw(table.fight, unit, weapon, drop, table)
    if old and drop:
        old.dropped = True
    weapon.dropped = False
    take_up(unit, [weapon])
    text = (
        f"{unit.name} {f'drops the {old.name} and ' if old and drop else ''}draws the {weapon.name}"
    )
    own = f"{text}: {cost}." if cost else f"{text}."
    table.say(own, own=own, public=f"{text}.", about=[unit])


def ready(unit: Unit, name: str, table: Table) -> Any:
    """The weapon that `with=` names, for a unit with a list. The attack's own key draws it."""
    weapon = find_weapon(unit, name, table)
    if weapon is not in_hand(unit.carried):
        if table.guided:
            draw(unit, weapon, table)
        else:
            table.require(False, f"The {weapon.name} is not in {unit.name}'s hand. Draw it first.")
    return weapon


def bar_to_firing(unit: Unit, weapon: BaseWeapon, rounds: int = 1) -> str:
    if unit.can_use(weapon, rounds):
        return ""
    if weapon.covers(rounds) and (counter := unit.counter_for(weapon)):
        return f"{unit.name} has no {counter.name} left for the {weapon.name or 'weapon'}."
    if not weapon.rounds:
        if weapon.spares_left == 0:
            return f"{unit.name}'s {weapon.name or 'weapon'} is empty, with none to spare."
        return f"{unit.name}'s {weapon.name or 'weapon'} is empty. Reload it, or draw another."
    return f"That takes {rounds} rounds, and {unit.name}'s {weapon.name} holds {weapon.rounds}."


def fire(unit: Unit, weapon: BaseWeapon, table: Table, rounds: int = 1) -> None:
    """Spend ammunition if the weapon counts it, and a point of the counter that it `spends`."""
    if weapon.spends and rounds and (counter := unit.counter_for(weapon)):
        table.require(counter.left, bar_to_firing(unit, weapon, rounds))
        draw_on(unit, counter, min(1, counter.left), table)
    use_rounds(unit, weapon, table, rounds)


def draw_on(unit: Unit, counter: Counter, points: int, table: Table) -> None:
    table.count(unit, counter.name, min(points, counter.left))
    counter.leave(max(0, counter.left - points))
    report_spending(unit, points, counter.name, counter.left, table)


def report_spending(unit: Unit, points: int, what: str, left: int, table: Table) -> None:
    apart = number_in(what) or (points == 1 and what.endswith("s"))  # not `1 2nd`, or `1 stims`
    figure = f"{points} of {what}" if apart else f"{points} {what}"
    text = f"{unit.name} spends {figure}, and has {left} left."
    table.say(text, own=text, about=[unit])


def use_rounds(unit: Unit, weapon: BaseWeapon, table: Table, rounds: int) -> None:
    if weapon.magazine and (had := weapon.rounds) is not None:
        table.require(rounds <= had, bar_to_firing(unit, weapon, rounds))
        weapon.ammo = max(0, had - rounds)
        table.count(unit, "ammo", had - weapon.ammo)


def bar_to_reloading(unit: Unit, weapon: BaseWeapon) -> str:
    if weapon.rounds == weapon.magazine:
        return f"{unit.name}'s {weapon.name or 'weapon'} is full."
    if weapon.spares_left == 0:
        return f"{unit.name} has no spare for the {weapon.name or 'weapon'}."
    return ""


def reload(unit: Unit, weapon: BaseWeapon, table: Table) -> None:
    bar = bar_to_reloading(unit, weapon)
    table.require(not bar, bar)
    refill(weapon)
    text = f"{unit.name} reloads the {weapon.name or 'weapon'}"
    own = f"{text}: {describe(weapon)}."
    table.say(own, own=own, public=f"{text}.", about=[unit])


def refill(weapon: BaseWeapon) -> None:
    """In a fight: what was left in the old magazine is lost."""
    weapon.ammo = None
    if weapon.magazine and weapon.short and weapon.spares_left == 1:
        weapon.ammo, weapon.short = max(1, weapon.magazine - weapon.short), 0
    weapon.spares_used += bool(weapon.spares_left)


def top_up(weapon: BaseWeapon) -> None:
    """At leisure: round by round, so that none is lost."""
    size, spares = weapon.magazine, weapon.spares_left
    if not (size and spares):
        refill(weapon)
        return
    rounds = (weapon.rounds or 0) + spares * size - min(weapon.short, size - 1)
    left = (rounds - 1) // size
    weapon.ammo = rounds if rounds < size else None
    weapon.short = -rounds % size if left else 0
    weapon.spares_used += spares - left


def renew(unit: Unit) -> None:
    """Every magazine, spare and counter, as when it set out."""
    for weapon in unit.carried:
        weapon.ammo, weapon.spares_used, weapon.short, weapon.dropped = None, 0, 0, False
    for counter in unit.counters:
        counter.renew()


def rearm(unit: Unit) -> Order | None:
    """For a tactic: what gets a usable weapon into its hand, if it has none and anything would."""
    weapon = in_hand(carried := unit.carried)
    if not carried or (weapon and unit.can_use(weapon)):
        return None
    if weapon and not bar_to_reloading(unit, weapon):
        return make_order("reload", unit)
    usable = (
        each for each in unit.carried if unit.can_use(each) or not bar_to_reloading(unit, each)
    )
    other = next((each for each in usable if not each.dropped), None)
    return make_order("draw", unit, weapon=other.name, drop=bool(weapon)) if other else None


# Blasts


def in_use(table: Table, unit: Unit | None) -> BaseWeapon | None:
    """The one that has been chosen for this command, or else the one in hand."""
    return chosen(table, unit) or in_hand(unit.carried if unit else ())


def chosen(table: Table, unit: Unit | None) -> BaseWeapon | None:
    name = fold(table.arguments.get("with_", ""))
    return next((e for e in unit.carried if fold(e.name) == name), None) if unit and name else None


def holds_blast(table: Table, unit: Unit | None) -> bool:
    return (weapon := in_use(table, unit)) is not None and weapon.blast is not None


def check_targets(weapon: BaseWeapon | None, targets: Sequence[Unit]) -> None:
    if targets[1:] and (weapon is None or weapon.blast is None):
        raise Malformed("This takes one unit, not a list. Only a weapon with a blast catches more.")


def is_listed(table: Table, named: Sequence[Unit]) -> bool:
    """By a key, the GM has said whom a blast catches, and that stands in place of the map."""
    return table.guided and bool(named) and "," in table.arguments.get("target", "")


def caught_in_words(actor: Unit, victims: Sequence[Unit]) -> str:
    """Its own side is named first and apart, since that is what makes a thrower think again."""
    own = listed(each.name for each in victims if each.side == actor.side)
    others = listed(each.name for each in victims if each.side != actor.side)
    return ", and ".join(filter(None, [own and own + OWN_SIDE, others])) or "nobody"


def blast_dials(weapon: BaseWeapon | None) -> list[Dial]:
    return [Dial(",", "catches", asks="target")] if weapon and weapon.blast is not None else []


def traits_of(unit: Unit) -> list[tuple[str, int, str]]:
    """Its own and its weapons', each with its level and the weapon's name."""
    own = [(name, level, "") for name, level in unit.traits.items()]
    return own + [(*trait, each.name) for each in unit.carried for trait in each.traits.items()]
