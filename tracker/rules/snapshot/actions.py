"""Every action that is neither an attack nor a distance."""

from typing import Annotated, Literal, cast

from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.engine.verbs.kit import draw
from tracker.rules.shared.mapped.aiming import At
from tracker.rules.shared.mapped.doors import swing
from tracker.rules.shared.mapped.moving import To
from tracker.rules.shared.search import recon_command
from tracker.rules.shared.traveller.searching import Sought, search
from tracker.rules.shared.traveller.throws import ROLL
from tracker.rules.snapshot import leaps
from tracker.rules.snapshot.facing import turn
from tracker.rules.snapshot.grenades import (
    aim_grenade,
    has_run_out,
    in_its_hand,
    throw,
    within_reach,
)
from tracker.rules.snapshot.movement import manner
from tracker.rules.snapshot.numbers import Action
from tracker.rules.snapshot.points import charge, report, spend
from tracker.rules.snapshot.state import SnapshotFight, Trooper, book_at
from tracker.space.squares.plan import Door

_EVERYDAY = ("drop", "crouch", "dive", "throw-grenade", "open-door", "pick-up", "turn")
_OPENINGS = ("open-door", "open-iris", "open-hatch")
_PASSINGS = ("through-portal", "through-iris", "through-hatch")
_DRAW, _DRAWS = "draw", ("draw-gun", "draw-knife", "draw-missile", "draw-sword", "draw-rifle")
_NAME = Ask("name", "the action, such as reload or open-hatch", players=True)
_ROLL = Ask("roll", "the die in the action's cost", sides=6, players=True)
_PERSIST = Ask("persist", "whether to go on with an action that overruns the round", players=True)


def _actions(table: Table, actor: Trooper | None) -> list[Choice]:
    if actor is None:
        return [Choice(name) for name in book_at(table).actions]
    fight = cast(SnapshotFight, table.fight)
    return [
        Choice(name, detail="none left", enabled=False)
        if each.grenade and has_run_out(actor) and not in_its_hand(fight, actor)
        else Choice(name, detail=_detail(each, actor), enabled=sum(each.parts(actor)) <= actor.ap)
        for name, each in actor.book.actions.items()
    ]


def _likeliest_first(fight: SnapshotFight, actor: Trooper, table: Table) -> list[Choice]:
    """Its last act, what the moment calls for, the everyday ones, and last the useless."""
    doors = [each.kind for each in fight.plan.doors(actor.square) if each.shut] if fight.map else []
    called_for = [f"open-{kind}" for kind in doors]
    holding = bool(in_its_hand(fight, actor))
    called_for += ["throw-grenade" if holding else "pick-up"] * bool(within_reach(fight, actor))
    called_for += ["stand"] * (actor.posture != "standing")
    called_for += ["pick-up"] * any(each.dropped for each in actor.weapons)
    called_for += ["throw-grenade"] * any(
        each.blast is not None and actor.can_use(each) for each in actor.carried
    )
    first = [*[actor.last_act] * (not holding), *called_for, *_EVERYDAY]

    # On a map a move pays for its doorways. Where weapons are listed, one draw stands for all.
    needless = {*_OPENINGS, *_PASSINGS} - set(called_for) if fight.map else set()
    needless |= set(_DRAWS) if actor.weapons[1:] else set()
    choices = [each for each in _actions(table, actor) if each.value not in needless]
    choices += [Choice(_DRAW, detail="another of its weapons")] * bool(actor.weapons[1:])

    def rank(choice: Choice) -> tuple[bool, int]:
        action = fight.book.actions.get(choice.value)
        idle = not choice.enabled or bool(action and action.posture == actor.posture)
        return idle, first.index(choice.value) if choice.value in first else len(first)

    return sorted(choices, key=rank)


def _detail(action: Action, actor: Trooper) -> str:
    return f"{action.price(actor)} AP{' and all the rest' * action.takes_all}: {action.does}"


@command(
    "act", key="k", label="more", turn=True, asks=(_ROLL,), players=Players(label="other action")
)
def act(
    fight: SnapshotFight,
    table: Table,
    actor: Trooper,
    name: Annotated[str, Arg(choices=_actions, rest=True)] = "",
    *,
    abort: bool = False,
    sneak: bool = False,
    evade: bool = False,
    at: At = "",
    to: To = "",
    whom: Annotated[Trooper | None, Arg(metavar="UNIT")] = None,
    facing: Literal["n", "e", "s", "w"] | None = None,
) -> None:
    """Do anything else on the charts: draw, open, drop, throw a grenade, pick up, signal."""
    if not name:
        prompt = f"{actor.name} has {actor.ap} AP. Do what?"
        name = table.choose(_NAME, prompt, _likeliest_first(fight, actor, table))
    if name == _DRAW and name not in fight.book.actions:
        draw.handler(fight, table, actor)
        return
    actor.last_act = name if table.guided else actor.last_act
    action, stealth = fight.book.actions[name], manner(sneak, evade)
    if stealth and not action.moves:
        raise Malformed(f"Only movement can be done {stealth}, and {name} is not movement.")
    if abort and not action.abort:
        names = [each for each, other in fight.book.actions.items() if other.abort]
        raise Malformed(f"Only {listed(names)} can be aborted.")
    if abort:
        _abort(actor, name, table)
        return
    if (at or to or facing or (whom and not action.grenade)) and not fight.map:
        raise Malformed("This fight has no map, so nothing lands on a square or faces any way.")
    if action.grenade:
        has_one = in_its_hand(fight, actor) or not has_run_out(actor)
        table.require(has_one, f"{actor.name} has no grenade left.")
        table.unhide(actor)
        at = aim_grenade(fight, actor, action, at or to, table)
    mover = None
    if fight.map and action.metres and not action.grenade and (to or at or table.guided):
        mover = leaps.who_is_pushed(fight, actor, whom, table) if action.pushes else actor
        square = leaps.destination(fight, mover, action, to or at, table)
    doors = fight.plan.doors(actor.square) if fight.map else []
    if door := next((each for each in doors if each.shut and name == f"open-{each.kind}"), None):
        swing(fight, actor, door, table)
    elif fight.map and name in _OPENINGS:
        table.require(False, f"There is no shut {name.removeprefix('open-')} beside {actor.name}.")
        _pay(actor, name, 1, table)
    elif name == "turn" and fight.map:
        turn(fight, actor, facing or "", table)
    elif name == "reload":
        reload.handler(fight, table, actor)
    elif action.die:
        if _pay_with_die(actor, name, table) and name == "pick-up":
            _pick_up(fight, actor, table)
    else:
        _pay(actor, name, fight.book.stealth if stealth else 1, table)
    if name == "break-door" and table.guided:
        shut = (each for each in doors if each.shut)
        how = next((f" If so: map edge {actor.at} {e.side} {e.kind} open" for e in shut), "")
        table.say(f"  Whether it gives is yours to say, perhaps with a task: t.{how}", tone="quiet")
    if action.moves:
        actor.stealth = stealth
    if action.evades:
        actor.stealth = "evading"
    actor.posture = action.posture or actor.posture
    if action.grenade:
        throw(fight, actor, at, whom, table)
    if mover:
        leaps.land(fight, mover, square, table)


def pay_for_door(actor: Trooper, door: Door, table: Table) -> str:
    """Closing one takes as long as opening it."""
    cost = sum(actor.book.actions[f"open-{door.kind}"].ap)
    spend(actor, cost, f"The {door.kind}", table)
    return f"{cost} AP, {actor.ap} left"


def _pick_up(fight: SnapshotFight, actor: Trooper, table: Table) -> None:
    if live := within_reach(fight, actor):
        live.holder, live.at = actor.id, actor.at
        table.announce(f"  {actor.name} has the live grenade in hand.", actor)
    elif weapon := next((each for each in actor.weapons if each.dropped), None):
        weapon.dropped = False
        table.announce(f"  {actor.name} has the {weapon.name} again.", actor)


def _may_be_empty(fight: SnapshotFight, unit: Trooper) -> bool:
    weapon = unit.wielded
    return not (weapon.melee or (weapon.magazine and kit.bar_to_reloading(unit, weapon)))


@command("reload", key="L", turn=True, asks=(_ROLL,), available=_may_be_empty, players=Players())
def reload(fight: SnapshotFight, table: Table, actor: Trooper) -> None:
    """Pay the chart's AP, and fill the magazine of the weapon in hand if it has one."""
    weapon = actor.wielded
    if weapon.magazine:  # before the die is asked for
        table.require(not (bar := kit.bar_to_reloading(actor, weapon)), bar)
    _pay_with_die(actor, "reload", table)
    if weapon.magazine:
        kit.refill(weapon)
        text = f"  {weapon.name}: {kit.describe(weapon)}."
        table.say(text, own=text, about=[actor])
    elif table.guided:
        table.say(
            "  Its rounds are not counted. To count them, e gives it a magazine.", tone="quiet"
        )


@recon_command(ROLL)
def recon(
    fight: SnapshotFight, table: Table, actor: Trooper, target: Sought = None, *, dm: int = 0
) -> None:
    """Spend AP on a Recon/INT task. A success finds the nearest hidden enemy."""
    charge(actor, sum(fight.book.cost["recon"]), "A search", "recon", table)
    search(fight, actor, target, dm, table)


def _pay(actor: Trooper, name: str, times: int, table: Table) -> None:
    action, had = actor.book.actions[name], actor.ap
    cost = sum(action.parts(actor)) * times
    spend(actor, cost, name, table)
    working = action.price(actor) + (f" ×{times}" if times > 1 else "")
    working += f" = {cost}" if working != str(cost) else ""
    if action.takes_all:
        actor.ap, working = 0, f"all {had}"
    report(actor, action.does, working, table)


def _pay_with_die(actor: Trooper, name: str, table: Table) -> bool:
    """The fixed part must be in hand, and an overrun comes off the next round. False if aborted."""
    action, had = actor.book.actions[name], actor.ap
    fixed = sum(action.ap)
    table.require(
        fixed <= had, f"{name} costs {action.price(actor)} AP, and {actor.name} has {had} left."
    )
    spare = max(0, had - fixed)
    face = table.die(
        _ROLL,
        f"{name}: {action.price(actor)} of {actor.name}'s {had} AP",
        sides=action.die,
        judge=lambda face: "overruns" if face > spare else "in time",
        open=True,
    )
    over = max(0, face - spare)
    if over and action.abort:
        prompt = (
            f"That takes {over} AP of the next round. Go on? (No aborts, for {action.abort} AP)"
        )
        if not table.confirm(_PERSIST, prompt, True):
            _abort(actor, name, table)
            return False
    actor.ap, actor.debt = max(0, spare - face), actor.debt + over
    report(actor, action.does, f"{fixed}+{face} = {fixed + face}", table)
    if over:
        text = f"  It overruns: {over} AP come off the next round."
        table.say(text, tone="warn", own=text, about=[actor])
    return True


def _abort(actor: Trooper, name: str, table: Table) -> None:
    cost = actor.book.actions[name].abort
    spend(actor, cost, f"Aborting {name}", table)
    report(actor, f"gives up ({name})", str(cost), table)
