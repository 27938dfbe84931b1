"""An actor's weapons and the armour that it wears. Whatever else it owns goes to the notes."""

from tracker.engine import limits
from tracker.engine.errors import listed, quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit, ForeignWeapon
from tracker.files.importers.foundry import ratings
from tracker.files.importers.foundry.documents import kind_of, system_of
from tracker.files.importers.foundry.skills import mgt2e_name
from tracker.files.importers.json_tree import list_in, map_in, number_in, text_in
from tracker.files.importers.unread import unread

_KNOWN = (
    "name equipped status damage skill associatedSkillName weapon armor armour protection "
    "type location shortdescr docReference pdfReference "
    "ammo magazine magazineSize useConsumableForAttack consumables"
)
_LEFT_BEHIND = ("ship", "vehicle", "base")


def read_gear(unit: ForeignUnit, actor: Tree, skills: dict[str, str], *, rated: bool) -> None:
    items, others, worn = list_in(actor, "items"), [], []
    skill_items = {text_in(each, "_id"): each for each in items if kind_of(each) == "skills"}
    by_id = {text_in(each, "_id"): each for each in items if kind_of(each) == "consumable"}
    loaded = []
    # Twodsix equips every actor with Unarmed, so that says nothing of what is in its hand.
    for item in sorted(items, key=lambda each: (_is_unarmed(each), _place(each) != "equipped")):
        kind, place = kind_of(item), _place(item)
        if kind == "weapon" and place not in _LEFT_BEHIND:
            link = text_in(system_of(item), "useConsumableForAttack")
            loaded.append(magazine := by_id.get(link, "") if link else "")
            skill = _skill_for(item, actor, skill_items, skills)
            _add_weapon(unit, item, {"skill": skill, **_ammunition(item, magazine)}, rated=rated)
        elif kind == "armour" and place == "equipped" and rated:
            worn.append(item)
            _note_unread(unit, "armour", system_of(item))
        elif kind == "armour" and place == "equipped" and "armour" not in unit.fields:
            _wear(unit, item)
        elif kind != "skills":
            others.append(item)
    natural = number_in(system_of(actor), "primaryArmor", "value")
    if rated:
        ratings.wear(unit, actor, worn, [each for each in others if kind_of(each) == "armour"])
    elif natural and "armour" not in unit.fields:
        unit.set_aside(f"armour protection {natural}")
    spent = [id(each) for each in loaded if _ammunition("", each)]
    if names := [_counted(each) for each in others if id(each) not in spent]:
        unit.notes.append(", ".join(names))
        unit.remark(f"{listed(map(quoted, names))} went to the notes.")


def _place(item: Tree) -> str:
    data = system_of(item)
    place = (text_in(data, "equipped") or text_in(data, "status")).lower()
    return "equipped" if place == "yes" else place


def _is_unarmed(item: Tree) -> bool:
    """Its name is translated, and its picture is not."""
    return (
        fold(text_in(item, "name")) == "unarmed"
        or text_in(system_of(item), "weapon", "skill") == "melee.unarmed"
        or text_in(item, "img").endswith("/unarmed.svg")
    )


def _counted(item: Tree) -> str:
    name = text_in(item, "name") or f"unnamed {kind_of(item)}"
    quantity = number_in(system_of(item), "quantity") or 1
    return f"{name} ×{quantity}" if quantity > 1 else name


def _add_weapon(unit: ForeignUnit, item: Tree, parts: dict[str, str], *, rated: bool) -> None:
    name, data = text_in(item, "name"), system_of(item)
    damage = text_in(data, "weapon", "damage") or text_in(data, "damage")
    if _is_unarmed(item) and "@" in damage:
        return  # the game's own formula for a punch, and the rules here have theirs
    stated, likely = ratings.weapon_type(item)
    if rated:
        parts = {"type": stated, **parts, "burst": ratings.burst(unit, item)}
    entry = {key: text for key, text in {"name": name, "damage": damage, **parts}.items() if text}
    stowed = (
        "" if _place(item) == "equipped" else f"{quoted(name)} is in hand, though not equipped."
    )
    unit.weapons.append(ForeignWeapon(_counted(item), entry, line_of(item), stowed, likely))
    if parts.get("ammo") == "0":
        unit.remark(f"its {quoted(name)} is empty.", line_of(item))
    if (number_in(data, "quantity") or 1) > 1:
        unit.set_aside(_counted(item), line_of(item))
    _note_unread(unit, "weapons", data, ratings.READ if rated else "")


def _ammunition(item: Tree, loaded: Tree) -> dict[str, str]:
    """mgt2e's `ammo` is the rounds left. Twodsix's is the size of a magazine, and it counts the
    rounds in an item of their own, whose `quantity` includes the one that is `loaded`.
    """
    data, clip = system_of(item), system_of(loaded)
    left = spares = None
    if map_in(data, "weapon"):
        size, left = (number_in(data, "weapon", key) for key in ("magazine", "ammo"))
    elif size := number_in(clip, "max"):
        left, spares = number_in(clip, "currentCount"), (number_in(clip, "quantity") or 1) - 1
    else:
        size = number_in(data, "ammo") or number_in(data, "magazineSize")
    if not size or not 0 < size <= limits.NUMBER:
        return {}
    found = {
        "magazine": size,
        "ammo": None if left is None or left >= size else left,
        "spares": spares,
    }
    return {key: str(min(max(0, n), limits.NUMBER)) for key, n in found.items() if n is not None}


def _skill_for(item: Tree, actor: Tree, by_id: dict[str, Tree], skills: dict[str, str]) -> str:
    data = system_of(item)
    if map_in(data, "weapon"):
        return mgt2e_name(system_of(actor), text_in(data, "weapon", "skill"))
    link = text_in(data, "skill")
    if link and (linked := text_in(by_id.get(link, ""), "name")) in skills:
        return linked
    return text_in(data, "associatedSkillName")


def _wear(unit: ForeignUnit, item: Tree) -> None:
    data = system_of(item)
    unit.fields["armour"] = text_in(item, "name")
    _note_unread(unit, "armour", data)
    if rating := text_in(data, "armor") or text_in(data, "armour", "protection"):
        unit.set_aside(f"armour protection {rating}", line_of(item))


def _note_unread(unit: ForeignUnit, owner: str, data: Tree, read: str = "") -> None:
    """mgt2e keeps an item's figures a level further down than Twodsix does."""
    parts = {**map_in(data), **map_in(data, "weapon"), **map_in(data, "armour")}
    unit.unread += unread(owner, parts, f"{_KNOWN} quantity {read}")
