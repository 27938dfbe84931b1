"""Bringing units into a running fight."""

from collections.abc import Sequence
from typing import Annotated, Literal

from tracker.engine import limits
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import inline, parse_inline, specs
from tracker.engine.naming import stem_of
from tracker.engine.order import FIELD_MARK, Order
from tracker.engine.questions import Ask, Choice, Dial, keyed
from tracker.engine.roster import survivors
from tracker.engine.roster.muster import muster, party_entries
from tracker.engine.ruleset import rules_of
from tracker.engine.running.arguments import given_fields, side_choices
from tracker.engine.state import FOES, PARTY, AnyFight, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, fold_name, match_word
from tracker.engine.tree import Tree
from tracker.engine.tree.summary import in_words, summary
from tracker.engine.verbs.respite import rest_one

_COUNT = Ask("count", "how many")
_WHERE = Ask("where", "the cell on which they arrive")
_POINT = "point"  # in place of a cell: it is to be chosen on the map
_ONE = [Choice("1", "bring it in", "1")]
_PLAYER = "player"  # the template, if there is one, from which a new party is made


def _templates(table: Table, actor: None) -> list[Choice]:
    entries = table.catalogue.section("templates").items()
    return [Choice(str(name), detail=in_words(fields)) for name, fields in entries]


def _recruits(table: Table, actor: None) -> list[Choice]:
    """Survivors come last, so that the letters which find a template go on finding it."""
    return [*_templates(table, actor), *survivors.choices(table)]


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
    # The first release's games print what they did, since scripts read it.
    if rules_of(table).source and not (template or fields or kin):
        known = (each for each in table.catalogue.section("templates") if fold_name(each) == stem)
        if model := next(known, ""):
            advice = f"For the template's, undo and reinforce {model}."
            table.say(f"  It has only the usual figures. {advice}", tone="warn")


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
    rested: Literal["yes", "no"] = "no",
) -> None:
    """Add units from a template, or a campaign's survivor. No player is told of `hidden` ones."""
    survivor = survivors.by_name(table).get(template)
    if survivor and survivor.name == template and survivors.namesake(fight, survivor):
        table.require(False, f"There is a {template} here already, and this would be a second.")
    entry = survivors.recall(fight, survivor) if survivor else {"template": template}
    side, unseen = side or inline(entry.get("side", fight.opposition)), hidden == "yes"
    gone, resting = survivors.time_away(fight, survivor) if survivor else "", rested == "yes"
    ground = rules_of(table).map(fight, None) if at or table.guided else None
    if count is None and table.guided:
        dials = _ways_to_arrive(fight, side, unseen=unseen, placeable=bool(ground and not at))
        where = f"{side}{', hidden' * unseen}"
        if survivor:
            rest = Dial(
                "Z", "no rest" if resting else f"has rested {gone}".strip(), {"rested": not resting}
            )
            where += ", rested" * resting
            prompt = f"{survivor.name} joins {where}{', and the players are told' * (not unseen)}."
            table.choose(_COUNT, prompt, _ONE, "1", dials=[*dials, rest])
        else:
            prompt = f"{template}: how many join {where}?"
            count = table.number(_COUNT, prompt, 1, 1, limits.UNITS, dials=dials)
    if at == _POINT and ground:
        start = next(reversed(ground.places.values()), (0, 0))
        at = table.place(
            _WHERE, f"{template}{f' ×{count}' * bool(count)}: where?", start, lambda place: ""
        )
    entry |= {"count": str(count or 1), "side": side} | ({"at": at} if at else {})
    for unit in arrive(fight, [entry | ({"hidden": hidden} if unseen else {})], table):
        if survivor and resting:
            rest_one(fight, unit, fight.clock - survivor.clock, False, table)


def _ways_to_arrive(fight: AnyFight, side: str, *, unseen: bool, placeable: bool) -> list[Dial]:
    """They are dials, so that there are always two questions for whoever types ahead."""
    others = keyed([Choice("hidden", key="h"), *(e for e in fight.sides if fold(e) != fold(side))])
    return [
        *(Dial(e.key, e.value, {"side": e.value}) for e in others[1:] if e.key.isalpha()),
        Dial("/", "another side", asks="side"),
        Dial("h", "tell players" if unseen else "keep hidden", {"hidden": not unseen}),
        *[Dial("@", "where", {"at": _POINT}, enters=True)] * placeable,
    ]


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
