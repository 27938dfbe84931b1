"""Striking. The house rules have no melee, so it is ruled as a difficult task."""

from typing import Annotated

from tracker.engine import moments
from tracker.engine.commands import Players, command
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import require_line
from tracker.rules.tne.actions import end_action, report
from tracker.rules.tne.character import Character
from tracker.rules.tne.combat.hits import VOLLEY_ASKS, hit_once, suffer
from tracker.rules.tne.ranges import between, remember, require_target, target_arg
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tasks import Dm, Task, attempt
from tracker.rules.tne.weapons import Weapon


@command("strike", key="ks", turn=True, asks=VOLLEY_ASKS, players=Players("target"))
def strike(
    fight: Firefight,
    table: Table,
    actor: Character,
    target: Annotated[Character, target_arg("{actor} strikes whom?", blow=True)],
    *,
    shift: int = 0,
    dm: Dm = 0,
) -> None:
    """Strike in melee at a rolled location: with a blade in hand, or for the unarmed damage."""
    weapon = actor.wielded if actor.wielded and actor.wielded.melee else None
    land_blow(fight, actor, target, weapon, shift, dm, table)


def land_blow(
    fight: Firefight,
    actor: Character,
    target: Character,
    weapon: Weapon | None,
    shift: int,
    dm: int,
    table: Table,
) -> None:
    require_target(actor, target, table)
    require_line(fight, actor, target, table, melee=True)
    doing, reach = f"{actor.name} strikes at {target.name}", fight.book.reach
    doing += f" with the {weapon.name}" if weapon else ""
    metres = 0 if fight.map else between(fight, actor, target)
    closing = f", closing from {metres} m" if metres and metres > reach else ""
    if metres is None or closing:
        remember(fight, actor, target, reach)
    task = Task("melee", actor.melee, "difficult", shift, dm)
    tried = attempt(
        table,
        actor,
        doing + closing,
        task,
        moments.attack(table, actor, target, weapon, melee=True),
    )
    table.unhide(actor)
    report(table, actor, f"{doing}{closing}: {tried}", f"{doing}: {tried.outcome}.", at=target)
    damage = actor.unarmed if tried.passed else 0
    if tried.passed and weapon:
        damage = hit_once(fight, weapon, target, tried.verdict, table, actor)
    elif damage:
        damage, working = tried.verdict.damage(damage, table)
        table.score(actor, target, damage)
        report(table, target, f"  {target.name} takes {actor.unarmed}{working} damage.")
        suffer(fight, target, damage, table, melee=True)
    table.record(outcome=tried.outcome, target=tried.target.total, damage=damage)
    end_action(fight, actor, table)
