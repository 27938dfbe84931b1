"""An actor's UPP and wounds, however its game counts them."""

from tracker.engine.tree import Tree
from tracker.files.importers.foreign_units import ForeignUnit
from tracker.files.importers.foundry.documents import kind_of, system_of
from tracker.files.importers.json_tree import at, map_in, number_in, text_in
from tracker.files.importers.scores import AVERAGE, HIGHEST, STATS, read_scores, set_upp

_TWODSIX = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_PHYSICAL = STATS[:3]
_BLANK_LIFEBLOOD = 14  # on a new Twodsix sheet, whether or not its game has lifeblood


def upp_keys(actor: Tree) -> tuple[str, ...]:
    """What its system calls the six characteristics; nothing, if it has none."""
    sheet = map_in(system_of(actor), "characteristics")
    return next((keys for keys in (_TWODSIX, STATS) if at(sheet, keys[0])), ())


def read_characteristics(unit: ForeignUnit, actor: Tree) -> None:
    system, keys = system_of(actor), upp_keys(actor)
    sheet = map_in(system, "characteristics")
    scores = read_scores(unit, [text_in(sheet, key, "value") for key in keys])
    written, in_hits = scores[:3], _has_only_hits(actor, scores)
    body = _share_hits(unit, sheet) if in_hits else _fill_unused(unit, written)
    set_upp(unit, body + scores[3:])
    full = [min(score, HIGHEST) for score in body]

    if keys is STATS and not map_in(system, "damage"):
        now = _after_npc_hits(unit, system, full)
    elif pools := _damaged_pools(sheet, in_hits=in_hits):
        now = _after_pools(unit, sheet, pools, full)
    else:
        now = _after_damage(unit, system, keys, written, full)
    unit.fields |= {
        stat.lower(): str(left)
        for stat, left, most in zip(_PHYSICAL, now, full, strict=True)
        if left < most
    }


def _has_only_hits(actor: Tree, scores: list[int]) -> bool:
    """Some Twodsix games leave a robot's STR, DEX and END blank, and keep its hits as lifeblood."""
    hits = number_in(system_of(actor), "characteristics", "lifeblood", "value") or 0
    blank = scores[:3] == [AVERAGE] * 3
    return kind_of(actor) == "robot" and blank and hits > 0 and hits != _BLANK_LIFEBLOOD


def _share_hits(unit: ForeignUnit, sheet: Tree) -> list[int]:
    hits = number_in(sheet, "lifeblood", "value") or 0
    unit.remark(f"its {hits} hits were shared among STR, DEX and END.")
    return [max(1, (hits + extra) // 3) for extra in range(3)]


def _fill_unused(unit: ForeignUnit, body: list[int]) -> list[int]:
    """A game that lacks a stat writes 0 for it, which here would be unconscious."""
    for stat, score in zip(_PHYSICAL, body, strict=True):
        if not score:
            unit.remark(f"its {stat} of 0 was taken as unused, so the UPP has {AVERAGE} there.")
    return [score or AVERAGE for score in body]


def _after_damage(
    unit: ForeignUnit, system: Tree, keys: tuple[str, ...], written: list[int], full: list[int]
) -> list[int]:
    """Wounds that are kept stat by stat, as ours are."""
    now = []
    for stat, key, score, most in zip(_PHYSICAL, keys, written, full, strict=False):
        hurt = at(system, "characteristics", key, "damage") or at(system, "damage", key, "value")
        damage = number_in(hurt)
        if hurt and (damage is None or damage < 0):
            unit.remark(f"its damage to {stat} is not a number of points: skipped.")
        damage = max(0, damage or 0) if score else 0
        # A score that was capped must not run out before the real one does.
        now.append(0 if damage >= score > 0 else max(1, most - damage))
    return now


def _damaged_pools(sheet: Tree, *, in_hits: bool) -> list[str]:
    """Twodsix's games without wounds by stat use up one pool, and then another."""
    if any(number_in(sheet, key, "damage") for key in ("stamina", "lifeblood")):
        return ["lifeblood"] if in_hits else ["stamina", "lifeblood"]
    # Those that have no DEX keep their two pools under the names of END and STR.
    pools = ["endurance", "strength"] if number_in(sheet, "dexterity", "value") == 0 else []
    return pools if any(number_in(sheet, key, "damage") for key in pools) else []


def _after_pools(unit: ForeignUnit, sheet: Tree, pools: list[str], full: list[int]) -> list[int]:
    taken, hits = (
        sum(number_in(sheet, key, part) or 0 for key in pools) for part in ("damage", "value")
    )
    return _spread(unit, taken, hits, full)


def _after_npc_hits(unit: ForeignUnit, system: Tree, full: list[int]) -> list[int]:
    """An mgt2e NPC has one pool of hits, and is unconscious in the last tenth of it."""
    hits, left = number_in(system, "hits", "max") or sum(full), number_in(system, "hits", "value")
    taken = number_in(system, "hits", "damage")
    if taken is None:
        taken = 0 if left is None else hits - left
    now = _spread(unit, taken, hits, full)
    return [*now[:2], 0] if 0 < 10 * (hits - taken) <= hits else now


def _spread(unit: ForeignUnit, taken: int, hits: int, full: list[int]) -> list[int]:
    """Each point comes off the highest stat, and none runs out while the unit has hits left."""
    if taken <= 0:
        return full
    unit.remark(f"the {taken} hits that it has taken were spread over STR, DEX and END.")
    if taken >= hits:
        return [0, 0, 0]
    now = list(full)
    for _ in range(min(taken, sum(full) - len(full))):
        now[now.index(max(now))] -= 1
    return now
