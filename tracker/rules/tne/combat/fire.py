"""Direct fire: the one command that takes a shot from range to wounds."""

from functools import partial
from typing import Annotated, Literal

from tracker.engine import moments
from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg, Command, Players
from tracker.engine.errors import Malformed
from tracker.engine.questions import Prompt, Told, attack_told
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import At, take_aim
from tracker.rules.tne.actions import armed, end_action, report
from tracker.rules.tne.character import Character
from tracker.rules.tne.combat.hits import VOLLEY_ASKS, Salvo, land, plainly, roll_volley
from tracker.rules.tne.combat.melee import land_blow
from tracker.rules.tne.combat.shot import Intent, Shot, plan, shot_dials
from tracker.rules.tne.combat.zones import lay_zone
from tracker.rules.tne.ranges import (
    between,
    declare,
    metres_to,
    range_to,
    require_target,
    target_arg,
)
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tasks import Dm
from tracker.rules.tne.weapons import Weapon

_PROMPT_WIDTH = 75  # past this, the working is left to the log


def _own_weapon(table: Table, actor: Character) -> str | None:
    return actor.wielded.name if actor.wielded else None


def _chosen_weapon(actor: Character, name: str, table: Table) -> Weapon | None:
    """The one in hand, unless `with=` names another for this attack."""
    if not name or name == _own_weapon(table, actor):
        return actor.wielded
    weapon: Weapon = (kit.ready if actor.weapons else kit.from_library)(actor, name, table)
    return weapon


Metres = Annotated[int | None, Arg("How many metres?", low=0, metavar="METRES")]
Pulls = Annotated[int | None, Arg(low=1, high=100)]
With = Annotated[
    str,
    Arg(
        "With which weapon?",
        choices=kit.weapon_choices,
        default=_own_weapon,
        metavar="WEAPON",
        early="w",
    ),
]


def _firing(verb: Literal["attack", "fire", "suppress"], key: str, help_: str) -> Command:
    """The three verbs take the same arguments, so they share one declaration."""
    does = {"attack": "attacks", "fire": "fires at", "suppress": "suppresses"}[verb]
    whom = target_arg(f"{{actor}} {does} whom?", blast=True)

    def handler(
        fight: Firefight,
        table: Table,
        actor: Character,
        target: Annotated[list[Character], whom],
        *,
        range_: Metres = None,
        shots: Pulls = None,
        bursts: Pulls = None,
        with_: With = "",
        shift: int = 0,
        dm: Dm = 0,
        obscured: bool | None = None,
        braced: bool | None = None,
        prone: bool | None = None,
        two_handed: bool | None = None,
        at: At = "",
    ) -> None:
        weapon = _chosen_weapon(actor, with_, table)
        melee = weapon is None or weapon.melee
        target, at = take_aim(fight, actor, target, at, weapon, table, melee=melee)
        if weapon and not target:
            kit.fire(actor, weapon, table)
            end_action(fight, actor, table)
            return
        mark = target[0]
        if fight.map:
            range_ = _by_the_map(metres_to(fight, actor, at), range_, table)
        elif range_ is not None:
            declare(fight, actor, mark, range_)
        if weapon is None or weapon.melee:
            if verb != "attack" or shots or bursts:
                lacks = "no gun in hand" if weapon else "no weapon"
                raise Malformed(f"{actor.name} has {lacks}. Strike, or name one: with=pistol.")
            _require_a_charge(fight, actor, mark, table)
            land_blow(fight, actor, mark, weapon, shift, dm, table)
            return
        if shots and bursts:
            raise Malformed("Give shots= or bursts=, not both.")
        if verb == "suppress" and table.guided and not (shots or bursts):
            # One shot cannot leave a zone, so the key starts from the least that can.
            shots, bursts = (None, 1) if weapon.automatic else (fight.book.fire.stray_share, None)
        elif table.guided and verb == "attack":
            shots, bursts = _as_before(actor, weapon, shots, bursts)
        require_target(actor, mark, table)
        actor.braced = actor.braced if braced is None else braced
        actor.prone = actor.prone if prone is None else prone
        actor.two_handed = actor.two_handed if two_handed is None else two_handed
        intent = Intent(
            range_to(fight, actor, mark, table) if range_ is None else range_,
            pulls=bursts or shots or 1,
            burst=bool(bursts),
            obscured=mark.obscured if obscured is None else obscured,
            moving=mark.moving,
            shift=shift,
            dm=dm,
            suppressive=verb == "suppress",
        )
        _shoot(fight, actor, weapon, target, intent, table)
        end_action(fight, actor, table)

    handler.__doc__ = help_
    players = (
        Players("target", "shots", "bursts", "with_", "braced", "prone", "two_handed")
        if key
        else None
    )
    available = None if verb == "attack" else armed
    return Command(
        verb, handler, key, turn=True, asks=VOLLEY_ASKS, available=available, players=players
    )


attack = _firing("attack", "a", "Fire, or with no weapon, strike someone within a run.")
fire = _firing(
    "fire", "", "Fire shots or bursts, and wound with what hits. Range and stance are remembered."
)
suppress = _firing(
    "suppress",
    "s",
    "Fire at a quarter of the chance, to lay a danger zone that is not quartered again.",
)


def _as_before(
    actor: Character, weapon: Weapon, shots: int | None, bursts: int | None
) -> tuple[int | None, int | None]:
    """A key starts from the fire last chosen, unless the unit has aimed or lacks the rounds."""
    if shots or bursts:
        actor.fire_mode = weapon.name, shots or bursts or 1, bool(bursts)
    elif actor.fire_mode and not actor.aiming:
        name, pulls, burst = actor.fire_mode
        able = name == weapon.name and (weapon.automatic or not burst)
        if able and weapon.covers(weapon.rounds_for(pulls, burst)):
            return (None, pulls) if burst else (pulls, None)
    return shots, bursts


def _by_the_map(metres: int, given: int | None, table: Table) -> int:
    table.require(given in (None, metres), f"By the map, the range is {metres} m.")
    return metres if given is None else given


def _require_a_charge(fight: Firefight, actor: Character, target: Character, table: Table) -> None:
    metres = 0 if fight.map else between(fight, actor, target) or 0
    reason = (
        f"{actor.name} has no weapon to fire, and {target.name} is {metres} m away. Move closer."
    )
    table.require(metres <= fight.book.run + fight.book.reach, reason)


def _shoot(
    fight: Firefight,
    actor: Character,
    weapon: Weapon,
    targets: list[Character],
    intent: Intent,
    table: Table,
) -> None:
    """A blast is aimed at its first target, and what hits that one hits them all."""
    shot, target = plan(actor, weapon, intent), targets[0]
    table.require(not shot.objection, shot.objection)
    facts = {"range": shot.volley.band, "aimed": shot.aimed, "burst": intent.burst}
    attempt = moments.attack(table, actor, target, weapon, **facts)
    if attempt.terms:
        shot = plan(actor, weapon, intent, attempt.terms)
    dials = partial(shot_dials, actor, weapon, intent, weapon.rounds)
    kit.fire(actor, weapon, table, weapon.rounds_for(intent.pulls, intent.burst))

    def prompt() -> Prompt:
        keys = [each for each in dials() if not (fight.map and each.asks == "range_")]
        return Prompt(_prompt(actor, target, shot), keys, told=_told(actor, weapon, target, intent))

    rolled = roll_volley(fight, shot.volley, target, prompt, attempt, table)
    table.unhide(actor)
    table.narrate(_report_shot, actor, weapon, target, shot, rolled, table)
    for victim in targets:
        verdict = rolled.verdict if victim is target else moments.blow(table, actor, victim, weapon)
        land(fight, shot.volley, Salvo(rolled.faces, rolled.hits, verdict), victim, table, actor)
    lay_zone(fight, actor, target, shot, rolled, table)


def _told(actor: Character, weapon: Weapon, target: Character, intent: Intent) -> Told:
    """The shooter's side gets the target number and each die's odds, without anybody's traits."""
    if weapon.blast is not None:  # whom it would catch is not theirs to know
        return Told(f"{actor.name} fires the {weapon.name}", unsuspecting=True)
    own = plan(actor.unsuspecting(), weapon, intent)
    working = f"{weapon.name}, {'aimed' if own.aimed else intent}, {own.volley.band}: {own.needs}"
    return attack_told(actor, target, working)._replace(
        judge=partial(plainly, own.volley, own.book)
    )


def _prompt(actor: Character, target: Character, shot: Shot) -> str:
    opening = f"{actor.name} → {target.name}, {'aimed' if shot.aimed else shot.intent}"
    opening += f", {shot.volley.band}"
    full = ", ".join([opening, *_shifts(shot)]) + f": {shot.needs}"
    if len(full) <= _PROMPT_WIDTH:
        return full
    brief = f"{opening}: {shot.needs}"
    return brief if len(brief) <= _PROMPT_WIDTH else f"{opening}: needs {shot.volley.target}"


def _shifts(shot: Shot) -> list[str]:
    """What moved the difficulty from its band's, if anything did."""
    return [shot.shifts.reasons] if shot.shifts.reasons else []


def _report_shot(
    actor: Character, weapon: Weapon, target: Character, shot: Shot, rolled: Salvo, table: Table
) -> None:
    intent, volley, needs = shot.intent, shot.volley, shot.needs
    fires = f"{actor.name} fires {'an aimed shot' if shot.aimed else intent} at {target.name}"
    if weapon is not actor.wielded:
        fires += f" with the {weapon.name}"
    text = f"{fires}: {intent.metres} m is {volley.band} (base range {shot.base_range})."
    report(table, actor, text, f"{fires}: {rolled.summary}.", at=target)
    level = f"{shot.shifts.working} = {shot.difficulty}" if _shifts(shot) else shot.difficulty
    if volley.target >= volley.misses_from:
        needs += f", but {volley.misses_from}+ misses"
    lost = f"{shot.lost} of {shot.lost + volley.dice} dice lost. " if shot.lost else ""
    lines = [f"{level.capitalize()}: {needs}.", f"{lost}{rolled}"]
    for line in lines if volley.dice > 1 else [" ".join(lines)]:
        report(table, actor, f"  {line}", at=target)
