"""Hit points, the Hit Dice that go with them, and defeat."""

from tracker.engine.meanings import Tone
from tracker.engine.table import Table
from tracker.engine.text import plural
from tracker.rules.uwom.state import Figure, Melee


def hit_dice(fight: Melee, figure: Figure) -> int:
    """The dice that its next pool will have."""
    match fight.options.hp_per_die:
        case "never":
            return figure.hd
        case "share":
            return -(-figure.hd * figure.hp // figure.full_hp)  # rounded up
        case points:
            return max(0, figure.hd - (figure.full_hp - figure.hp) // int(points))


def spent(fight: Melee, figure: Figure) -> bool:
    """With pools, a figure out of HP or Hit Dice stands until the next successful attack."""
    return fight.by_pools and not (figure.hp and hit_dice(fight, figure))


def look(figure: Figure) -> str:
    """How hurt it seems to an enemy."""
    if figure.hp == figure.full_hp:
        return ""
    return "wounded" if 2 * figure.hp > figure.full_hp else "badly-wounded"


def wound(fight: Melee, figure: Figure, amount: int, table: Table, working: str = "") -> None:
    """`working` opens the GM's line of the log."""
    _change_hp(fight, figure, max(0, figure.hp - amount), table, working)
    if not figure.hp and not fight.by_pools:
        defeat(fight, figure, table)


def heal(fight: Melee, figure: Figure, amount: int, table: Table) -> None:
    _change_hp(fight, figure, min(figure.full_hp, figure.hp + amount), table)
    if amount and figure.defeated:
        figure.defeated = False
        table.announce(f"  {figure.name} is back in the fight.", figure, tone="good")


def defeat(fight: Melee, figure: Figure, table: Table) -> None:
    if not figure.defeated:
        figure.defeated, figure.pool = True, []
        table.announce(f"  {figure.name} is {fight.words.defeated}.", figure, tone="bad")


def _change_hp(fight: Melee, figure: Figure, hp: int, table: Table, working: str = "") -> None:
    before, dice_before = figure.hp, hit_dice(fight, figure) if table.logging else 0
    figure.hp = hp
    if table.logging:
        _report(fight, figure, before, dice_before, working, table)


def _report(
    fight: Melee, figure: Figure, before: int, dice_before: int, working: str, table: Table
) -> None:
    hp = figure.hp
    text = f"{figure.name}: HP {before} → {hp}"
    if fight.by_pools and (dice := hit_dice(fight, figure)) != dice_before:
        text += f", so {plural(dice, 'die', 'dice')} from next round"
    if spent(fight, figure) and not figure.defeated:
        text += "; the next hit defeats it"
    seems = look(figure).replace("-", " ") or "unhurt"
    public = f"  {figure.name} is {seems}." if hp != before and (hp or fight.by_pools) else None
    tone: Tone = "bad" if hp < before else "good"
    whole = f"{working} {text}.".lstrip()
    table.say(f"  {whole}", tone=tone, public=public, own=f"  {text}.", about=[figure])


def reconcile(fight: Melee, figure: Figure, before: Figure, table: Table) -> None:
    """After `set`: whichever of HP, full HP and defeat the GM left alone follows the others."""
    if figure.full_hp != before.full_hp and figure.hp == before.hp:
        figure.hp = min(figure.hp, figure.full_hp or figure.hp)
    figure.full_hp = max(figure.full_hp, figure.hp, 1)
    if figure.defeated == before.defeated and figure.hp > before.hp:
        figure.defeated = False
    if not figure.hp and not fight.by_pools:
        if before.defeated and not figure.defeated:
            _change_hp(fight, figure, 1, table)
        else:
            defeat(fight, figure, table)
