"""Values in the short notation, such that they read back."""

from collections.abc import Collection

from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.engine.tree.short.items import ItemReader
from tracker.engine.tree.short.pieces import as_one_piece, is_number, words_of
from tracker.engine.tree.short.shape import Shape


def in_short(shape: Shape, tree: Tree) -> str:
    """`tree` is as `write_value` gives it. Of an item, only the parts that are `shown`."""
    if isinstance(tree, str):
        return f"+{tree}" if shape.signed and tree.isdigit() and int(tree) else tree
    if shape.kind == "item" and isinstance(tree, dict):
        return _item(shape, tree)
    inner = shape.inner[0] if shape.inner else shape
    if isinstance(tree, dict):
        return ", ".join(_pair(inner, *pair) for pair in tree.items())
    if inner.kind != "item":
        return ", ".join(as_one_piece(in_short(inner._replace(signed=False), it)) for it in tree)
    names = {fold(each.get("name", "")) for each in tree}
    return ", ".join(_item(inner, each, names) for each in tree)


def unshown(shape: Shape, item: dict[str, Tree]) -> list[str]:
    """What `in_short` leaves out of an item, a part at a time."""
    parts = (part for part in shape.inner if not part.shown and part.name in item)
    return [_labelled(part, in_short(part, item[part.name])) for part in parts]


def _pair(shape: Shape, key: str, tree: Tree) -> str:
    name, value = as_one_piece(key), in_short(shape, tree)
    unclear = any(word[-1].isdigit() or word[-1] == ":" for word in words_of(name)) or " " in value
    return f"{name}{':' * (unclear or (value.startswith('-') and not shape.signed))} {value}"


def _item(shape: Shape, item: dict[str, Tree], others: Collection[str] = ()) -> str:
    reader, sizes = ItemReader(shape), {part.out_of for part in shape.inner}
    figures = [_figure(part, item) for part in shape.figures]
    parts = [
        part
        for part in shape.inner
        if part.shown and part.name in item and not part.needed
        if part.name not in ("name", *sizes)
    ]
    words = []
    for part in sorted(parts, key=lambda part: not part.choices):
        value = in_short(part, item[part.name])
        if part.kind == "text" and any(map(reader.is_keyword, words_of(value)[1:])):
            value = f'"{value}"'
        bare = part.kind == "word" and value in part.choices and reader.is_keyword(value)
        words.append(value if bare else _labelled(part, as_one_piece(value)))
    name = as_one_piece(str(item.get("name", ""))) if item.get("name") else ""
    if name and figures:
        unclear = any(is_number(each) or reader.is_figure(each) for each in words_of(name))
        name += ":" * (unclear or fold(f"{name} {figures[0]}") in others)
    return " ".join(filter(None, [name, *figures, *words]))


def _figure(part: Shape, item: dict[str, Tree]) -> str:
    value = in_short(part, item.get(part.name, ""))
    size = item.get(part.out_of, "0") if part.out_of else value
    return value if size == value else f"{value}/{size}"


def _labelled(part: Shape, value: str) -> str:
    return part.name if part.kind == "flag" and value == "yes" else f"{part.name} {value}"
