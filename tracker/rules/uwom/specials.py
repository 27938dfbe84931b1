"""The special results: what each grants, and how long it lasts. Red is in weapons.py."""

from typing import Annotated

from tracker.engine.commands import Arg, Players, command
from tracker.engine.table import Table
from tracker.engine.text import plural, read_name
from tracker.rules.uwom.state import Figure, Melee
from tracker.rules.uwom.tables import Special


def grant(
    fight: Melee, special: Special, count: int, friend: Figure, enemy: Figure, table: Table
) -> None:
    """Give the result of `count` dice of one colour. Only movement and Focus add up."""
    figure = friend
    match special.colour:
        case "violet" if fight.by_pools:
            friend.auto_dodge, effect = True, "will dodge the next hit"
        case "violet":
            friend.guarded = max(friend.guarded, fight.book.guard_rounds)
            effect = f"is {fight.book.guard_bonus} harder to hit until next round ends"
        case "blue" if fight.by_pools and not enemy.defeated:
            figure = enemy
            enemy.auto_strike, effect = True, "will be hit by the next attack"
        case "green" if fight.by_pools:
            friend.auto_surprise, effect = True, "may open a later fight with surprise"
        case "green":
            friend.ranger, effect = True, "counts as a ranger until the next combat"
        case "yellow":
            friend.free_move += count * fight.book.free_inches
            effect = f'may move {friend.free_move}" more this round'
        case "orange":
            friend.focus += count
            effect = f"gains {count} Focus"
        case _:
            return  # a d20's blue is in the damage
    if table.logging:
        table.announce(f"  {special}: {figure.name} {effect}.", figure, tone=special.colour)


def fated(target: Figure, hit: bool) -> tuple[bool, str]:
    """Whether an attack hits once Auto-Dodge and Auto-Strike have had their say, and why."""
    if target.auto_dodge and target.auto_strike:
        return False, "Auto-Dodge beats Auto-Strike"
    if target.auto_strike:
        return True, "Auto-Strike"
    return (False, "Auto-Dodge") if hit and target.auto_dodge else (hit, "")


def meet_fate(target: Figure, hit: bool) -> tuple[bool, str]:
    """As `fated`, and whatever had a say is used up."""
    hit, why = fated(target, hit)
    if why:
        target.auto_dodge = target.auto_strike = False
    return hit, why


def start_round(figure: Figure, table: Table) -> None:
    figure.free_move, figure.surprised = 0, False
    if figure.guarded:
        figure.guarded -= 1
        if not figure.guarded and not figure.defeated:
            table.announce(f"{figure.name} is no longer guarded.", figure, tone="quiet")


def join_combat(fight: Melee, table: Table) -> None:
    """The first blow makes this the next combat, which ends a Vanguard Action of the last."""
    if fight.joined:
        return
    fight.joined = True
    for figure in fight.units.values():
        if figure.ranger:
            figure.ranger = False
            table.announce(f"{figure.name} no longer counts as a ranger.", figure, tone="quiet")


def may_surprise(fight: Melee, figure: Figure) -> bool:
    return figure.auto_surprise and not (fight.joined or figure.defeated or figure.surprised)


@command("surprise", key="ks", available=may_surprise, players=Players())
def surprise(
    fight: Melee, table: Table, actor: Annotated[Figure, Arg("Who springs the surprise?")]
) -> None:
    """Spend Auto-Surprise before the first blow: the enemy has no turns this round."""
    table.require(actor.auto_surprise, f"{actor.name} has no Auto-Surprise.")
    table.require(not actor.defeated, f"{actor.name} is defeated.")
    table.require(not actor.surprised, f"{actor.name} is surprised.")
    table.require(not fight.joined, "Blows have been struck: keep it for another encounter.")
    table.require(not fight.round_over, "The round is over: next starts a new one.")
    actor.auto_surprise = False
    table.unhide(actor)
    for enemy in fight.enemies(actor):
        enemy.surprised = True
    text = f"{actor.name} uses Auto-Surprise: the enemy has no turns this round."
    table.announce(text, actor, tone="green")


def require_focus(figure: Figure, points: int, table: Table) -> None:
    if points > figure.focus:
        table.require(False, f"{figure.name} has {plural(figure.focus, 'Focus point')}.")


def spend_focus(figure: Figure, points: int, table: Table) -> None:
    table.count(figure, "Focus", min(points, figure.focus))
    figure.focus = max(0, figure.focus - points)


def spend_freely(fight: Melee, figure: Figure, points: int, table: Table) -> None:
    require_focus(figure, points, table)
    spend_focus(figure, points, table)
    text = f"{figure.name} spends {points} Focus, and has {figure.focus} left."
    table.say(text, tone="orange", own=text, about=[figure])


@command(
    "watch",
    key="kf",
    label="focus",
    available=lambda fight, figure: figure.focus > 0,
    players=Players("thing"),
)
def watch(
    fight: Melee,
    table: Table,
    actor: Annotated[Figure, Arg("Who spends Focus?")],
    thing: Annotated[str, Arg("{actor} spends 1 Focus to watch what?", rest=True)],
) -> None:
    """Spend a Focus point to keep watch on one thing: a doorway, a console, a face."""
    require_focus(actor, 1, table)
    spend_focus(actor, 1, table)
    actor.watching.append(read_name(thing, "thing to watch"))
    text = f"{actor.name} spends 1 Focus to watch {actor.watching[-1]}."
    table.say(text, tone="orange", own=text, about=[actor])
