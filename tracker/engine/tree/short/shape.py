"""As much of a field's declaration as its short notation depends on."""

from typing import Literal, NamedTuple

# A word is text in a notation of its own, such as dice. An item is a struct.
Kind = Literal["number", "flag", "word", "text", "list", "map", "item"]


class Shape(NamedTuple):
    name: str
    kind: Kind
    choices: tuple[str, ...] = ()  # of a map, its keys
    inner: tuple["Shape", ...] = ()  # an item's parts, or else the one shape of what it holds
    needed: bool = False
    signed: bool = False  # so `mesh-1` is minus one, where `Rifle-1` is one
    shown: bool = True  # in its item's summary
    out_of: str = ""  # the part that is its size, as in `Vest 0/2`
    usual: tuple[str, ...] = ()  # as in `Field`
    endings: tuple[str, ...] = ()
    slash: str = ""

    @property
    def compound(self) -> bool:
        return self.kind in ("list", "map", "item")

    @property
    def named(self) -> bool:
        return any(part.name == "name" for part in self.inner)

    @property
    def figures(self) -> list["Shape"]:
        """The parts that follow an item's name with no word before them."""
        return [part for part in self.inner if part.needed and part.name != "name"]
