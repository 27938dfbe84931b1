"""Drawing and reloading weapons, and counters of the GM's own."""

from typing import Annotated, Any, Literal

from tracker.engine.bookkeeping import kit
from tracker.engine.catalogue import Catalogue
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.fields import specs
from tracker.engine.questions import Ask, Choice, Dial, keyed
from tracker.engine.roster.muster import check_unit
from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight, BaseWeapon, Counter, Unit, clone
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, number_in, read_name
from tracker.engine.tree.summary import in_words
from tracker.engine.verbs.setting import set_field

_WHO = Ask("who", "the unit that draws")
_ARMS = Ask("arms", "the weapon for a unit that has none")
_MOST_KEYED = 3
_WEAPON = Ask("which", "the weapon to draw", players=True)


def _stowed(unit: Unit) -> list[Any]:
    return [each for each in unit.carried if each is not kit.in_hand(unit.carried)]


def _has_another(fight: AnyFight, unit: Unit) -> bool:
    return any(not each.dropped for each in kit.listed_weapons(unit) and _stowed(unit))


@command("draw", key="W", available=_has_another, away=True, players=Players("drop", turn=True))
def draw(
    fight: AnyFight,
    table: Table,
    actor: Unit | None,
    weapon: Annotated[str, Arg(choices=kit.weapon_choices, free=True, rest=True)] = "",
    *,
    drop: bool = False,
) -> None:
    """Change the weapon in hand. With `drop`, the old one falls and is not put away.

    Its key also arms those who carry nothing.
    """
    by_key = table.guided and not (actor or weapon or table.author)
    if by_key and (bare := to_be_armed(fight, table.catalogue) or _newcomers(fight, table)):
        _arm(fight, bare, table)
        return
    unit = actor or fight.units.get(fight.active or "") or _who_draws(fight, table)
    own = [each.name for each in unit.carried]
    if any(fold(name).startswith(fold(weapon)) for name in own if weapon):
        weapon = match_word("weapon", weapon, own, prefix=True)
    chosen: BaseWeapon = kit.find_weapon(unit, weapon or _which(unit, drop, table), table)
    if chosen is kit.in_hand(unit.carried):
        raise Malformed(f"That is in {unit.name}'s hand already.")
    kit.draw(unit, chosen, table, drop=drop)


def to_be_armed(fight: AnyFight, catalogue: Catalogue) -> list[Unit]:
    """Those with no weapon: of the party before the fight begins, and later whoever acts."""
    active = fight.units.get(fight.active or "")
    side = fight.players if fight.mustering and not (active and _stowed(active)) else None
    due = [unit for unit in fight.units.values() if unit.side == side] or [active]
    bare = [unit for unit in due if unit and not unit.carried]
    return bare if bare and catalogue.section("weapons") else []


def _newcomers(fight: AnyFight, table: Table) -> list[Unit]:
    """A party that is being made, while there is nothing else for the key to do."""
    if not fight.mustering or any(map(_stowed, fight.units.values())):
        return []
    party = [unit for unit in fight.units.values() if unit.side == fight.players]
    return party if table.catalogue.section("weapons") else []


def _arm(fight: AnyFight, units: list[Unit], table: Table) -> None:
    """Enter gives each what the last one took."""
    listed = table.catalogue.section("weapons").items()
    choices = [Choice(str(name), detail=in_words(fields)) for name, fields in listed]
    choices.append(Choice("none", "no weapon", detail="e gives it one that is not listed"))
    name = None
    for unit in units:
        name = table.choose(_ARMS, f"{unit.name} holds what?", choices, name)
        if name != "none":
            before = clone(unit)
            field = "weapon" if "weapon" in specs(type(unit)) else "weapons"
            set_field(fight, unit, field, name, table)
            table.announce(f"{unit.name} holds the {name}.", unit, tone="info")
            rules_of(table).corrected(fight, unit, before, table)


def _who_draws(fight: AnyFight, table: Table) -> Unit:
    able: list[Unit] = [unit for unit in fight.units.values() if _stowed(unit)]
    if not able:
        raise Malformed("Nobody carries a second weapon. e gives a unit its weapons.")
    if able[1:]:
        table.must_ask("Nobody is active. Say who acts, as in 'NAME: draw WEAPON'.")
    return table.unit(_WHO, "Who draws?", able) if able[1:] else able[0]


def _which(unit: Unit, drop: bool, table: Table) -> str:
    """Where drawing costs nothing and there is but one to draw, nothing is asked."""
    if not (others := _stowed(unit)):
        raise Malformed(f"{unit.name} carries no other weapon.")
    price = rules_of(table).price_to_draw
    if not (others[1:] or price(unit, others[0], drop)):
        return str(others[0].name)
    choices = [
        Choice(each.name, detail=", ".join(filter(None, terms)), enabled=not each.dropped)
        for each in others
        for terms in [(price(unit, each, drop), kit.describe(each))]
    ]
    old, dials = kit.in_hand(unit.carried), []
    if old and price(unit, others[0], drop):
        dials = [Dial("-", f"{'put away' if drop else 'drop'} the {old.name}", {"drop": not drop})]
    table.must_ask(f"Say which: draw {others[0].name}.")
    # Among many, as a caster has, people type the name.
    offered = choices if others[_MOST_KEYED:] and not dials else keyed(choices)
    return table.choose(_WEAPON, f"{unit.name} draws what?", offered, others[0].name, dials=dials)


def _can_reload(fight: AnyFight, unit: Unit) -> bool:
    weapon = kit.in_hand(unit.carried)
    return bool(weapon and weapon.magazine and not kit.bar_to_reloading(unit, weapon))


@command("reload", key="L", turn=True, available=_can_reload, players=Players())
def reload(fight: AnyFight, table: Table, actor: Unit) -> None:
    """Fill the magazine of the weapon in hand, for an action and one of any spares."""
    weapon = kit.in_hand(actor.carried)
    if not (weapon and weapon.magazine):
        raise Malformed(
            f"What {actor.name} has in hand has no magazine, so nothing is counted. "
            "e can give it one."
        )
    kit.reload(actor, weapon, table)
    rules_of(table).pay_to_reload(fight, actor, table)


@command("counter", key="#", away=True)
def counter(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("A counter for whom?", whole=True)],
    name: Annotated[str, Arg("What does it count?", rest=True)],
    size: Annotated[int, Arg("How many does it hold? (0 takes it away)", low=0, metavar="N")],
    *,
    refill: Annotated[
        Literal["turn", "round", "rest", "night", "never"],
        Arg("When does it fill again?", asked=True),
    ] = "never",
) -> None:
    """Give a pool of your own, such as luck or charges. One of 0 takes it away."""
    name, when = read_name(name), None if refill == "never" else refill
    for unit in units:
        unit.counters = [each for each in unit.counters if fold(each.name) != fold(name)]
        unit.counters += [Counter(name=name, full=size, refill=when)] * bool(size)
        check_unit(rules_of(table), unit)
        text = f"{unit.name} has {size or 'no'} {name}" + f", refilled each {refill}" * bool(
            size and when
        )
        table.say(f"{text}.", tone="info", own=f"{text}.", about=[unit])


def _counters(unit: Unit, *, by_player: bool) -> list[Counter]:
    """One that counts up may be a debt, such as heat, so it is the GM's."""
    return [each for each in unit.counters if each.full or not by_player]


def _spendable(table: Table, actor: Unit | None) -> list[Choice]:
    counters = _counters(actor, by_player=bool(table.author)) if actor else []
    numbers = [number_in(each.name) for each in counters]
    keys = [each * (len(each) == 1 == numbers.count(each)) for each in numbers]
    own = [
        Choice(each.name, key=key, detail=each.figures)
        for each, key in zip(counters, keys, strict=True)
    ]
    weapon = kit.in_hand(actor.carried) if actor else None
    names = [*rules_of(table).spendable, *["ammo"] * bool(weapon and weapon.magazine)]
    if table.guided and actor:  # wounds have a key of their own
        wounds = {each.name for each in rules_of(table).row(table.fight, actor, None).health}
        names = [each for each in names if each not in wounds] or names * (not own)
    return keyed([*own, *names])


def _only_counter(table: Table, actor: Unit | None) -> str | None:
    counters = _counters(actor, by_player=bool(table.author)) if actor else []
    return counters[0].name if len(counters) == 1 else None


@command(
    "spend",
    key="$",
    available=lambda fight, unit: bool(unit.counters),
    away=True,
    players=Players(
        "pool", "points", offered=lambda _, unit: bool(_counters(unit, by_player=True))
    ),
)
def spend(
    fight: AnyFight,
    table: Table,
    actor: Annotated[Unit, Arg("Who spends?")],
    pool: Annotated[
        str,
        Arg(
            "{actor} spends what?",
            choices=_spendable,
            default=_only_counter,
            metavar="NAME",
            rest=True,
        ),
    ],
    points: Annotated[int, Arg("How many?", low=1, asked=True, metavar="N")] = 1,
) -> None:
    """Draw on a counter, a pool or ammo, for something that no rule lists."""
    if own := rules_of(table).spendable.get(pool):
        own(fight, actor, points, table)
        return
    if counted := next((each for each in actor.counters if each.name == pool), None):
        table.require(
            points <= counted.left, f"{actor.name} has {counted.left} {pool}, not {points}."
        )
        kit.draw_on(actor, counted, points, table)
    else:
        kit.use_rounds(actor, actor.carried[0], table, points)
        kit.report_spending(actor, points, pool, actor.carried[0].rounds or 0, table)
