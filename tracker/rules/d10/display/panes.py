"""The order, pools and wounds panes."""

from typing import Literal

from msgspec.structs import replace

from tracker.engine.meanings import Badge, Choosing, Pool, Row, Slot, Tone
from tracker.rules.d10.detection import concealment, hiding
from tracker.rules.d10.detection.sight import (
    HIDDEN,
    sees,
    sight,
    stance,
    under_cloak,
)
from tracker.rules.d10.detection.survey import FEW, Survey
from tracker.rules.d10.points import op
from tracker.rules.d10.position import fog
from tracker.rules.d10.state import Fighter, Sight, Skirmish
from tracker.rules.d10.turns import batches, slot_order

_WOUND_TONES: dict[str, Tone] = {"wounded": "warn", "critical": "bad", "out": "bad"}


def order(fight: Skirmish, side: str | None) -> list[Slot]:
    chooser = slot_order.chooser(fight) if slot_order.choice_due(fight) else None
    fight, lines = _past_the_unseen(fight, side), []
    for index in slot_order.filled(fight):
        unit = fight.units[fight.slots[index]]
        role = slot_order.ROLES[index] if index < len(slot_order.ROLES) else ""
        note = "chooses" if unit is chooser else "held" if unit.held else role
        lines.append(Slot(unit.id, _state(fight, unit, index <= fight.cursor, side), note))
    for unit in slot_order.unplaced(fight):
        note = "held" if unit.held else ""
        lines.append(Slot(unit.id, _state(fight, unit, False, side), note, placed=False))
    return lines


def _past_the_unseen(fight: Skirmish, side: str | None) -> Skirmish:
    """During an unseen unit's batch, a side is shown the next one in view, even of a later pass."""
    if side is None or not fight.active or sees(side, fight.units[fight.active]):
        return fight
    choice_to_come = any(sees(side, unit) for unit in slot_order.unplaced(fight))
    later = range(fight.cursor + 1, len(fight.slots))
    for index in (*later, *range(0 if choice_to_come else fight.cursor)):
        unit = fight.units.get(fight.slots[index])
        if unit and batches.can_act(unit) and sees(side, unit):
            return replace(fight, cursor=index, active=unit.id)
    return fight


def _state(
    fight: Skirmish, unit: Fighter, passed: bool, side: str | None
) -> Literal["waiting", "active", "done", "out"]:
    if not unit.hp:
        return "out"
    if fight.active == unit.id:
        return "active"
    # Whether an enemy has AP left is its own secret.
    spent = not batches.can_act(unit) if side in (None, unit.side) else unit.held or passed
    return "done" if spent or fight.round_over else "waiting"


def choosing(fight: Skirmish) -> Choosing | None:
    chooser = slot_order.chooser(fight) if slot_order.choice_due(fight) else None
    if not chooser or not (candidates := slot_order.unplaced(fight)):
        return None
    prompt = f"{chooser.name} chooses {slot_order.describe_choice(fight)}"
    default = slot_order.default_choice(fight, candidates)
    return Choosing(chooser.id, prompt, "pick", [each.id for each in candidates], default.id)


def situation(fight: Skirmish, side: str | None) -> list[str]:
    words = [fight.options.theatre, *([f"offing {fight.offing}"] if fight.offing else [])]
    if side is None and not fight.round_over:  # a count of passes would tell of unseen batches
        words.append(f"pass {fight.pass_}" if fight.roles else "no order yet")
    return words


def row(fight: Skirmish, unit: Fighter, side: str | None) -> Row:
    full = max(unit.granted, unit.ap)
    named = [op.gauge(each) for each in unit.op if each.counts and not each.plain]
    weapon = [Badge("weapon", "quiet", unit.weapons[0].name)] if unit.weapons[1:] else []
    pools = [
        Pool("ap", unit.ap, "AP", full, "pips", unit.locked_ap),
        Pool("locked_ap", unit.locked_ap, shape="unlisted"),
        Pool("op", op.total(unit), "OP", op.size(unit), parts=weapon, details=named),
        _flavoured("attack_ap", unit.attack_ap, "Atk"),
    ]
    if crew := op.of_crew(fight, unit):
        pools.append(Pool("crew_op", sum(each.points for each in crew if each.counts), "Crew OP"))
    # In fog, a unit's defence AP would tell its side whether an unseen enemy is near.
    if side != unit.side or unit.open or not fog.in_play(fight):
        pools.append(_flavoured("defence_ap", unit.defence_ap + unit.banked_ap, "Def"))
    if not unit.hp or unit.away:
        pools = [e if e.name == "op" and unit.hp else e._replace(shape="unlisted") for e in pools]
    hp = Pool(
        "hp", unit.hp, "HP", unit.max_hp, "hearts", tone=_WOUND_TONES.get(unit.wound, "plain")
    )
    if side not in (None, unit.side):
        return Row(pools, [hp], signs(fight, unit, side or ""))
    return Row(pools, [hp], [*_plain_to_see(fight, unit), *_private(fight, unit, side)])


def _flavoured(name: str, points: int, label: str) -> Pool:
    return Pool(name, points, label, shape="figure" if points else "unlisted", tone="info")


def signs(fight: Skirmish, unit: Fighter, side: str) -> list[Badge]:
    if not sees(side, unit):
        trace = unit.trace_for(side)
        return [Badge(trace.word, "quiet")] if trace and trace.word else []
    lookout = Survey(fight).lookouts.get(side)
    sights = lookout.sights(unit) if lookout and unit.standing and not unit.away else {"revealed"}
    if "revealed" not in sights:
        return [*_plain_to_see(fight, unit), Badge("concealed", "info")]
    partly = [Badge("", "quiet", "concealed from some")] * ("concealed" in sights)
    return _plain_to_see(fight, unit) + partly


def _plain_to_see(fight: Skirmish, unit: Fighter) -> list[Badge]:
    badges = [Badge(unit.wound, _WOUND_TONES[unit.wound])] if unit.wound else []
    if unit.aboard:
        badges.append(Badge("aboard", "info", f"aboard {fight.everyone[unit.aboard].name}"))
    if unit.hp and not unit.away:
        badges += [Badge(unit.custody, "warn")] * bool(unit.custody)
        badges += [Badge("defiant", "bad")] * unit.defiant
        badges += [Badge("suppressed", "warn")] * fight.suppressed(unit)
        badges += [Badge("melee", "warn")] * unit.engaged
    return badges


def _private(fight: Skirmish, unit: Fighter, side: str | None) -> list[Badge]:
    """For the GM, and for its own side, which cannot tell who has found it."""
    if not unit.standing or unit.away:
        return []
    badges = []
    if unit.preparing:
        badges.append(Badge("preparing", "info", f"preparing {unit.preparing.action}"))
    own = stance(fight, unit)
    if side is None:
        badges += _cover(fight, unit)
    elif own != "revealed":
        badges.append(Badge(own, "info"))
    if hiding.may_hide(fight, unit) and (side is None or own == "revealed"):
        badges.append(Badge("may-hide", "good"))
    return badges + [Badge("reeling", "warn")] * unit.reeling


def _cover(fight: Skirmish, unit: Fighter) -> list[Badge]:
    sights = Survey(fight).sights(unit)
    badges = [_hidden(fight, unit, each, sights) for each in HIDDEN if each in sights]
    if when := concealment.revealed_in(unit):
        return [Badge("revealing", "warn", f"revealed in round {when}"), *badges]
    if (
        "concealed" in sights
        and unit.concealed_since == fight.round + 1 - fight.book.rounds_to_go_dark
    ):
        badges.append(Badge("darkening", "quiet", "dark next round"))
    return badges


def _hidden(fight: Skirmish, unit: Fighter, state: Sight, sights: set[Sight]) -> Badge:
    """Observers are named only where those near enough to see it differ."""
    fogged = set() if under_cloak(unit) else {"cloaked"}  # by nothing but where it stands
    if state in fogged:
        return (
            Badge(state, "info", "in fog") if sights == fogged else Badge(state, "quiet", "distant")
        )
    if sights - fogged == {state}:
        return Badge(state, "info")
    whom = _observers(fight, unit, state)
    return Badge(state, "info", f"{state} {'to' if state == 'dark' else 'from'} {whom}")


def _observers(fight: Skirmish, unit: Fighter, state: Sight) -> str:
    """The enemies to whom it is in this state, which are not all of them."""
    enemies = [each for each in fight.enemies(unit) if each.standing and not each.hidden]
    if len(enemies) > FEW:
        return "some"
    names = [each.name for each in enemies if sight(fight, each, unit) == state]
    others = [each.name for each in enemies if each.name not in names]
    if len(names) == 1:
        return names[0]
    return f"all but {others[0]}" if len(others) == 1 else f"{len(names)} foes"
