"""What the words at the head of a spreadsheet's columns mean."""

import re
from collections.abc import Sequence

from tracker.engine.text import fold

SURNAME = "the rest of the name"  # a key that no folded header can be

_HP = ("hp", "hitpoints", "health", "healthpoints", "hits")
_SYNONYMS = {
    "name": ("character", "charactername", "unit", "npc", "pc", "creature", "combatant", "monster"),
    "side": ("team", "faction"),
    "count": ("qty", "quantity"),
    "notes": ("note",),
    "str": ("strength",),
    "dex": ("dexterity",),
    "end": ("endurance",),
    "int": ("intelligence",),
    "edu": ("education",),
    "soc": ("social", "socialstanding"),
    "hp": (*_HP, *(form.format(hp) for hp in _HP for form in ("current{}", "{}current"))),
    "maxhp": tuple(
        form.format(hp) for hp in _HP for form in ("max{}", "{}max", "maximum{}", "{}maximum")
    ),
    "hd": ("hitdice",),
    "ac": ("armourclass",),
    "initiative": ("init",),
}
_MEANINGS = {word: field for field, words in _SYNONYMS.items() for word in words}
_FIELDS = {"upp", "skills", "op", "weapon", "weapons", *_SYNONYMS}
_PUNCTUATION = str.maketrans("", "", ":*.()")
# `Party Member Name` is the unit's. These are of something else.
_OTHER_NAMES = re.compile("weapon|armour|skill|side|team|faction|ship|world|file|class|spell|nick")
_SURNAMES = ("lastname", "surname", "familyname")


def column_keys(cells: Sequence[str]) -> list[str]:
    """What each column means, folded. A synonym counts only if the word itself is absent."""
    words = [fold(cell.translate(_PUNCTUATION)) for cell in cells]
    taken, keys = set(words), []
    for word in words:
        meaning = _MEANINGS.get(word, word)
        keys.append(word if meaning in taken else meaning)
        taken.add(meaning)
    # Without another field beside it, a cell that ends in "name" is more likely prose.
    return _with_name(keys) if "name" not in keys and _FIELDS.intersection(keys) else keys


def _with_name(keys: list[str]) -> list[str]:
    names = [key for key in keys if key.endswith("name") and not _OTHER_NAMES.search(key)]
    # A player's name is the character's only if there is no other.
    names.sort(key=lambda key: (key in _SURNAMES, key.startswith("player")))
    meanings = dict.fromkeys(names[:1], "name")
    if meanings.keys() & {"firstname", "givenname"}:
        meanings |= dict.fromkeys(_SURNAMES, SURNAME)
    return [meanings.get(key, key) for key in keys]


def count_field_words(cells: Sequence[str]) -> int:
    return len(_FIELDS.intersection(map(fold, cells)))
