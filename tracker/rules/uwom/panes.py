"""A figure as the panes and its sheet show it."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.meanings import Badge, Line, Pool, Row, Section, Tone
from tracker.engine.text import plural, signed
from tracker.rules.uwom import leading, pools, wounds
from tracker.rules.uwom.state import Figure, Melee
from tracker.rules.uwom.to_hit import armour


def row(fight: Melee, figure: Figure, side: str | None) -> Row:
    colours = [
        Badge(each.colour, each.colour, each.colour[0].upper() + f"×{count}" * (count > 1))
        for each, count in pools.grouped(figure.pool, fight.book)
    ]
    numbers = [
        *_to_hit(fight, figure),
        Pool("dice", len(figure.pool), "Dice", shape=_shape(fight.by_pools), parts=colours),
        Pool("focus", figure.focus, "Focus", shape=_shape(figure.focus)),
    ]
    if figure.weapons[1:] and figure.wielded:
        at = next(index for index, each in enumerate(numbers) if each.shape != "unlisted")
        held = Badge("weapon", "quiet", figure.wielded.name)
        numbers[at] = numbers[at]._replace(parts=[*numbers[at].parts, held])
    hurt: Tone = "plain" if not wounds.look(figure) else "warn" if figure.hp else "bad"
    hp = Pool("hp", figure.hp, "HP", figure.full_hp, tone=hurt)
    return Row(numbers, [hp], [*_in_plain_sight(fight, figure), *_private(fight, figure, side)])


def _shape(shown: object) -> Literal["figure", "unlisted"]:
    return "figure" if shown else "unlisted"


def _to_hit(fight: Melee, figure: Figure) -> Iterator[Pool]:
    if fight.options.mode == "percentile":
        yield Pool("chance", figure.chance, "Chance", parts=[Badge("blow", "quiet", figure.blow)])
    elif fight.options.mode == "d20":
        label = "AC" if fight.options.armour_class == "ascending" else "Hit on"
        needed = max(0, armour(fight, figure).total)
        bonus = figure.bonus + (figure.wielded.bonus if figure.wielded else 0)
        blow = Badge("blow", "quiet", f"{signed(bonus)}/{figure.blow}")
        tone: Tone = "violet" if figure.guarded else "plain"
        yield Pool("to_hit", needed, label, tone=tone, parts=[blow])


def signs(fight: Melee, figure: Figure) -> list[Badge]:
    look = "" if figure.defeated else wounds.look(figure)
    return [*_in_plain_sight(fight, figure), *([Badge(look, "warn")] if look else [])]


def _in_plain_sight(fight: Melee, figure: Figure) -> list[Badge]:
    if figure.defeated:
        return [Badge("defeated", "bad", fight.words.defeated)]
    statuses = [
        (figure.surprised, Badge("surprised", "warn")),
        (figure.weapon_lost, Badge("weapon-lost", "red", f"{fight.words.weapon} lost")),
        (figure.auto_strike, Badge("auto-strike", "blue", "auto-strike")),
        (figure.auto_dodge, Badge("auto-dodge", "violet", "auto-dodge")),
        (figure.guarded, Badge("guarded", "violet")),
        (figure.off_balance, Badge("off-balance", "red")),
        (figure.free_move, Badge("free-move", "yellow", f'move +{figure.free_move}"')),
    ]
    return [badge for held, badge in statuses if held]


def _private(fight: Melee, figure: Figure, side: str | None) -> Iterator[Badge]:
    if figure.defeated:
        return
    if wounds.spent(fight, figure):
        yield Badge("spent", "bad", "next hit defeats")
    if figure.auto_surprise:
        yield Badge("auto-surprise", "green", "auto-surprise")
    if figure.ranger:
        yield Badge("ranger", "green")
    if figure.watching:
        yield Badge("watching", "orange", f"watching {', '.join(figure.watching)}")
    if leader := _leader(fight, figure, side):
        yield Badge("follower", "quiet", f"follows {leader.name}")
    if figure.hero and (
        band := [e for e in leading.followers(fight, figure) if _seen(fight, e, side)]
    ):
        yield Badge("leader", "quiet", f"leads {len(band)}")


def _seen(fight: Melee, follower: Figure, side: str | None) -> bool:
    return not follower.defeated and (side is None or fight.sees(side, follower))


def _leader(fight: Melee, figure: Figure, side: str | None) -> Figure | None:
    leader = fight.units.get(figure.leader)
    return leader if leader and (side is None or fight.sees(side, leader)) else None


def sheet(fight: Melee, figure: Figure, side: str | None) -> list[Section]:
    kind = "Hero" if figure.hero else "Figure" if figure.hd else "Commoner"
    groups = pools.grouped(figure.pool, fight.book)
    sections = [
        Section(kind, list(_profile(fight, figure, side))),
        Section("Pool", [Line(f"{e.d6} ×{n}", str(e), e.colour) for e, n in groups]),
        Section("Special results", list(_held(fight, figure))),
    ]
    return [section for section in sections if section.lines]


def _profile(fight: Melee, figure: Figure, side: str | None) -> Iterator[Line]:
    left = f", {wounds.hit_dice(fight, figure)} for its next pool" if fight.by_pools else ""
    yield Line("Hit Dice", f"{figure.hd}{left}")
    yield Line("HP", f"{figure.hp} of {figure.full_hp}")
    if fight.options.mode == "d20":
        yield Line("Hit on", str(armour(fight, figure)))
        yield Line("Attack", f"d20 {signed(figure.bonus)}")
    elif fight.options.mode == "percentile":
        yield Line("Attack", f"{figure.chance}%")
    yield Line("Damage", figure.blow + (", unarmed" if figure.unarmed else ""))
    for weapon in figure.weapons:
        yield Line(weapon.name, weapon.damage + f", {signed(weapon.bonus)}" * bool(weapon.bonus))
    yield Line("Initiative", str(figure.initiative))
    if leader := _leader(fight, figure, side):
        yield Line("Follows", leader.name)


def _held(fight: Melee, figure: Figure) -> Iterator[Line]:
    if figure.auto_dodge:
        yield Line("Violet", "the next hit on it fails", "violet")
    if figure.guarded:
        through = fight.round + figure.guarded - 1
        yield Line("Violet", f"guarded through round {through}", "violet")
    if figure.auto_strike:
        yield Line("Blue", "the next attack on it hits", "blue")
    if figure.auto_surprise:
        yield Line("Green", "may open a fight with surprise", "green")
    if figure.ranger:
        yield Line("Green", f"as a ranger of level {figure.hd}", "green")
    if figure.free_move:
        yield Line("Yellow", f'{figure.free_move}" more movement', "yellow")
    if figure.focus:
        yield Line("Orange", plural(figure.focus, "Focus point"), "orange")
    for thing in figure.watching:
        yield Line("Orange", f"watching {thing}", "orange")
    if figure.weapon_lost:
        away = plural(figure.weapon_feet, "foot", "feet")
        yield Line("Red", f"{fight.words.weapon} lost, {away} away", "red")
    if figure.off_balance:
        yield Line("Red", f"{signed(fight.book.off_balance)} on its next attack", "red")
