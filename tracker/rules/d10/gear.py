"""OP pools and weapons, and their short notations."""

from typing import Annotated, Literal

from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import (
    Field,
    is_none,
    items_of,
    parts_of,
    read_struct,
    read_value,
    refuse_twins,
    write_fields,
    write_value,
)
from tracker.engine.state import BaseWeapon, Record
from tracker.engine.text import fold, read_int, read_name
from tracker.engine.tree import Tree, located
from tracker.engine.tree.short.pieces import is_number


class OpPool(Record, kw_only=True):
    name: Annotated[str, Field("what the points stand for")] = ""
    points: Annotated[int, Field("how many OP it holds now", "lasting", low=0, out_of="full")]
    full: Annotated[int, Field("its size: the OP that it holds when fresh", low=0)] = 0
    use: Annotated[Literal["any", "attack", "defence"], Field("what they are bound to")] = "any"
    when: Annotated[str, Field("it counts only then, such as aboard. The GM switches it")] = ""
    on: Annotated[bool, Field("its `when` holds now", "lasting")] = False
    regain: Annotated[int, Field("points that come back each round", low=0)] = 0

    @property
    def counts(self) -> bool:
        return self.on or not self.when

    @property
    def plain(self) -> bool:
        return self.use == "any" and not (self.name or self.when or self.regain)


class Weapon(BaseWeapon, kw_only=True):
    degree: Annotated[int, Field("the base level of its attacks", low=0)]


def read_pools(tree: Tree) -> list[OpPool]:
    """`2, Armour 3 defence, Vest 0/2`, one pool as a map, or a list of either."""
    pools = [_read_pool(item) for item in ([] if is_none(tree) else items_of(tree))]
    refuse_twins([pool.name for pool in pools if pool.name], "OP pools", tree)
    return [pool for pool in pools if pool.points or pool.full or not pool.plain]


def _read_pool(tree: Tree) -> OpPool:
    if isinstance(tree, str) and is_number(tree):
        points = read_value(int, tree, "op", 0)
        return OpPool(points=points, full=points)
    parts = parts_of(OpPool, tree, "An OP pool")
    with located(tree):
        if isinstance(tree, str) and "points" not in parts:
            raise Malformed(
                f"{quoted(tree)} has no number of OP. Write pools as 2, Armour 3 defence, Grit 2."
            )
        pool = read_struct(OpPool, parts, "An OP pool")
    if "full" not in map(fold, parts):
        pool.full = max(pool.points, pool.regain)
    return pool


def write_pools(pools: list[OpPool]) -> Tree:
    if all(pool.plain and pool.points == pool.full for pool in pools):
        return str(sum(pool.points for pool in pools))
    written = [write_fields(pool) | {"full": str(pool.full)} for pool in pools]
    for pool, fields in zip(pools, written, strict=True):
        if pool.full == max(pool.points, pool.regain):
            del fields["full"]
    return written


def read_weapons(tree: Tree) -> list[Weapon]:
    """A degree, `{rifle: 5, knife: 2}`, or one or more of `{name: rifle, degree: 5}`."""
    if isinstance(tree, str):
        return [Weapon(degree=read_int(tree, "weapon", 0))]
    if isinstance(tree, list):
        weapons = [read_struct(Weapon, item, "A weapon") for item in tree]
    elif {"name", "degree"} & set(map(fold, tree)):
        weapons = [read_struct(Weapon, tree, "A weapon")]
    else:
        degrees = read_value(dict[str, int], tree, "weapon", 0)
        weapons = [Weapon(name=read_name(name), degree=each) for name, each in degrees.items()]
    if not weapons or (weapons[1:] and not all(each.name for each in weapons)):
        raise Malformed("weapon is a degree, or named weapons: rifle 5, knife 2.")
    refuse_twins([each.name for each in weapons], "weapons", tree)
    return weapons


def write_weapons(weapons: list[Weapon]) -> Tree:
    if any(each != Weapon(name=each.name, degree=each.degree) for each in weapons):
        return write_value(weapons)
    if not weapons[0].name:
        return str(weapons[0].degree)
    return {each.name: str(each.degree) for each in weapons}
