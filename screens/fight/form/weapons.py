"""One row for all that a unit carries, whether it is kept as `weapon` or as `weapons`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracker.engine.catalogue import Catalogue
from tracker.engine.fields import Spec, specs, write_fields
from tracker.engine.state import Unit
from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.screens.fight.form.blank import Blank
from tracker.screens.fight.form.values import as_tree, in_words


class WeaponsRow:
    def __init__(self, unit_type: type[Unit], unit: Unit | None, library: Catalogue) -> None:
        known = specs(unit_type)
        self._list, self._single = known["weapons"], known.get("weapon")
        self._listed = bool(unit and getattr(unit, self._list.attribute))
        figures = " and ".join(part.name for part in self._list.shape.inner[0].figures)
        help_ = f"{self._list.field.help}. Type the library's names, or a name and its {figures}"
        spec = replace(self._list, field=replace(self._list.field, help=help_))
        usual = _as_list(self._single.default if self._single else None)
        carried = list(unit.carried) if unit else []
        names = list(library.section(spec.field.catalogue))
        # The weapon that everybody has by default is none of its own, to stay beside a new one.
        own = carried if self._listed or carried != usual else []
        self.blank = Blank(spec, own, names, stand_in=in_words(spec, usual))

    @staticmethod
    def suits(unit_type: type[Unit]) -> bool:
        spec: Spec | None = specs(unit_type).get("weapons")
        return bool(spec and spec.field.catalogue and spec.shape.kind == "list")

    def offer(self, values: dict[str, Any]) -> None:
        """Those of a template, from its values by field."""
        self._listed = bool(values.get("weapons"))
        first = _as_list(values.get("weapon"))
        if self._single and first == _as_list(self._single.default):
            first = []
        names = [fold(each.name) for each in first]
        others = (each for each in values.get("weapons", []) if fold(each.name) not in names)
        self.blank.offer([*first, *others])

    def written(self) -> tuple[str, Tree]:
        """The field and its value. A unit with no list may borrow, so one weapon makes none."""
        weapons = self.blank.value
        if self._single and len(weapons) == 1 and not self._listed:
            one = write_fields(weapons[0])
            return self._single.name, [one] if self._single.shape.kind == "list" else one
        return self._list.name, as_tree(self._list, weapons)


def _as_list(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list) else [value] if value else []
