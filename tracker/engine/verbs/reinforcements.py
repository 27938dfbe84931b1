"""Bringing units into a running fight."""

from collections.abc import Sequence
from typing import Annotated, Literal

from tracker.engine import limits
from tracker.engine.bookkeeping.clock import span_in_words
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import inline, parse_inline, specs
from tracker.engine.naming import stem_of
from tracker.engine.order import FIELD_MARK, Order
from tracker.engine.questions import Ask, Choice, Dial, keyed
from tracker.engine.roster.muster import muster, party_entries
from tracker.engine.ruleset import rules_of
from tracker.engine.running.arguments import given_fields, side_choices
from tracker.engine.state import FOES, PARTY, AnyFight, Survivor, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, fold_name, match_word
from tracker.engine.tree import Tree, as_pairs
from tracker.engine.tree.summary import in_words, summary

_COUNT = Ask("count", "how many")
_WHERE = Ask("where", "the cell on which they arrive")
_POINT = "point"  # in place of a cell: it is to be chosen on the map
_ONE = [Choice("1", "bring it in", "1")]
_PLAYER = "player"  # the template, if there is one, from which a new party is made


def _templates(table: Table, actor: None) -> list[Choice]:
    entries = table.catalogue.section("templates").items()
    return [Choice(str(name), detail=in_words(fields)) for name, fields in entries]


def _survivors(table: Table) -> dict[str, Survivor]:
    """By name, or where a template has that name, with what became of them."""
    if not table.fight.campaign:
        return {}
    taken = set(map(fold, table.catalogue.section("templates")))
    return {str(e) if fold(e.name) in taken else e.name: e for e in table.fight.campaign.survivors}


def _recruits(table: Table, actor: None) -> list[Choice]:
    """Survivors come last, so that the letters which find a template go on finding it."""
    found = _templates(table, actor)
    for name, each in _survivors(table).items():
        since = table.fight.clock - each.clock
        ago = f", {span_in_words(since)} ago" if since > 0 else ""
        found.append(Choice(name, str(each), detail=f"As it was after {each.fight}{ago}"))
    return found


def _parties(table: Table, actor: None) -> list[Choice]:
    entries = table.catalogue.section("parties").items()
    return [Choice(str(name), detail=listed(map(summary, members))) for name, members in entries]


def _opposition(table: Table, actor: None) -> str:
    return table.fight.opposition


@command("add")
def add(
    fight: AnyFight,
    table: Table,
    name: Annotated[str, Arg("The new unit's name?", rest=True)],
    *,
    count: Annotated[int, Arg(low=1, high=limits.UNITS)] = 1,
    side: Annotated[
        str, Arg("On which side?", choices=side_choices, free=True, asked=True, default=_opposition)
    ] = "",
    template: Annotated[str, Arg(choices=_templates)] = "",
    **fields: str,
) -> None:
    """Add units. A name that has been used gets the next number."""
    stem = fold_name(stem_of(name))
    kin = [unit for unit in fight.everyone.values() if fold_name(stem_of(unit.name)) == stem]
    if kin and fold_name(name) == stem:
        name = stem_of(kin[-1].name)  # `add guard` is one more Guard
    entry: dict[str, Tree] = {}
    for key, text in given_fields(fields).items():
        if fold(key) == "name":
            raise Malformed("The name is given twice.")
        spec = specs(rules_of(table).unit_type).get(fold(key))
        entry[key] = spec.parse(text) if spec else text
    side = side or (kin[-1].side if kin else fight.opposition)
    entry |= {"name": name, "count": str(count), "side": side, "template": template}
    arrive(fight, [entry], table)


@command("reinforce", key="+")
def reinforce(
    fight: AnyFight,
    table: Table,
    template: Annotated[str, Arg("Add which template?", choices=_recruits, rest=True)],
    count: Annotated[int | None, Arg(low=1, high=limits.UNITS)] = None,
    side: Annotated[
        str, Arg("On which side?", choices=side_choices, default=_opposition, free=True, rest=True)
    ] = "",
    *,
    hidden: Literal["yes", "no"] = "no",  # not a flag, since a side may have that name
    at: Annotated[str, Arg(metavar="CELL")] = "",
) -> None:
    """Add units from a template, or a campaign's survivor. No player is told of `hidden` ones."""
    entry: dict[str, Tree] = {"template": template}
    if (survivor := _survivors(table).get(template)) and fight.campaign:
        entry = dict(as_pairs(parse_inline(survivor.entry), survivor.name))
        fight.campaign.survivors.remove(survivor)
    side = side or inline(entry.get("side", fight.opposition))
    ground = rules_of(table).map(fight, None) if at or table.guided else None
    if at == _POINT and ground:
        start = next(reversed(ground.places.values()), (0, 0))
        at = table.place(_WHERE, f"{template}: where?", start, lambda place: "")
    if count is None and table.guided:
        # The side is a dial, so that there are always two questions for whoever types ahead.
        sides = [each for each in fight.sides if fold(each) != fold(side)]
        others = keyed([Choice("hidden", key="h"), *sides])[1:]
        dials = [Dial(e.key, e.value, {"side": e.value}) for e in others if e.key.isalpha()]
        dials.append(Dial("/", "another side", asks="side"))
        unseen = hidden == "yes"
        dials.append(Dial("h", "tell players" if unseen else "keep hidden", {"hidden": not unseen}))
        dials += [Dial("@", "where", {"at": _POINT})] * bool(ground and not at)
        where = f"{side}{f' at {at}' * bool(at)}{', hidden' * unseen}"
        if survivor:
            seen = "" if unseen else ", and the players are told"
            table.choose(_COUNT, f"{survivor.name} joins {where}{seen}.", _ONE, "1", dials=dials)
        else:
            prompt = f"{template}: how many join {where}?"
            count = table.number(_COUNT, prompt, 1, 1, limits.UNITS, dials=dials)
    entry |= {"count": str(count or 1), "side": side} | ({"at": at} if at else {})
    arrive(fight, [entry | ({"hidden": hidden} if hidden == "yes" else {})], table)


@command("party", key="P")
def party(
    fight: AnyFight,
    table: Table,
    party: Annotated[
        str,
        Arg("A saved party, or names with commas between?", choices=_parties, free=True, rest=True),
    ],
    *,
    side: str = "",
) -> None:
    """Add a saved party as it was when saved, or new characters: `party Ana, Bo, Cy`."""
    parties, saved = table.catalogue.section("parties"), ""
    begun = [fold(name) for name in parties if fold(name).startswith(fold(party))]
    if fold(party) not in begun and ("," in party or (table.guided and not begun)):
        model = {"template": _PLAYER} if _PLAYER in table.catalogue.section("templates") else {}
        names = [name for name in party.split(",") if name.strip()] or [""]
        entries: list[Tree] = [{**model, "name": name, "side": side or PARTY} for name in names]
    elif parties:
        saved = match_word("saved party", party, parties, prefix=True)
        entries = party_entries(saved, side, table.catalogue)
    else:
        advice = "For new characters, put a comma after each name."
        raise Malformed(f"No party is saved for {rules_of(table).title}. {advice}")
    first = arrive(fight, entries, table)[0]
    if saved:
        fight.party_names[first.side] = saved
    elif table.guided:
        table.say(
            "  They have the usual figures, until you give each its own with e.",
            tone="quiet",
            kind="routine",
        )
    if fight.party not in fight.listed_sides and fold(first.side) != FOES:
        fight.party = first.side


@command("muster")
def muster_(fight: AnyFight, table: Table, **fields: str) -> None:
    """Add several units as one step, listed as in a scenario: `muster units=[{...}, {...}]`."""
    given = given_fields(fields)
    entries = parse_inline(given.pop("units", ""))
    if given or not entries or not isinstance(entries, list):
        raise Malformed("Write muster units=[{name: Ana, side: crew}, {name: Bo, side: crew}].")
    arrive(fight, entries, table)


def muster_order(entries: Tree) -> Order:
    return Order("muster", arguments={f"{FIELD_MARK}units": inline(entries)})


def arrive(fight: AnyFight, entries: Sequence[Tree], table: Table) -> list[Unit]:
    at = len(table.events)
    units = muster(fight, entries, table)
    effects, table.events[at:] = table.events[at:], []  # they arrive before anything befalls them
    ground = rules_of(table).map(fight, None) if table.guided and not fight.mustering else None
    places = {key: f", at {ground.name(at)}" for key, at in ground.places.items()} if ground else {}
    names = listed(f"{unit.name} ({unit.key}{places.get(unit.id, '')})" for unit in units)
    sides = listed(dict.fromkeys(unit.side for unit in units))
    table.say(f"{names} {'join' if units[1:] else 'joins'} {sides}.", tone="info")
    seers = {unit.id: set(table.witnesses([unit])) for unit in units}
    # Before the fight, a map that will hide them may be yet to come.
    for side in dict.fromkeys(unit.side for unit in units) if fight.mustering else table.sides:
        if seen := [unit.name for unit in units if side in seers[unit.id]]:
            table.tell(
                [side], f"{listed(seen)} {'arrive' if seen[1:] else 'arrives'}.", tone="info"
            )
    table.events += effects
    return units
