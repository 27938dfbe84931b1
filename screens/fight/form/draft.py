"""A unit's blanks, from the rule set's own fields, and the one command that they come to."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tracker.encounter import Encounter
from tracker.engine import limits
from tracker.engine.catalogue import look_up
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field, Spec, inline, specs
from tracker.engine.order import FIELD_MARK, Order
from tracker.engine.questions import reference
from tracker.engine.state import PARTY, Unit
from tracker.engine.text import fold
from tracker.engine.tree import by_folded_key
from tracker.screens.fight.form.blank import NOW, SHEET, TRACKING, Blank, grouped, made_up
from tracker.screens.fight.form.values import as_tree
from tracker.screens.fight.form.weapons import WeaponsRow

_ARGUMENTS = ("name", "side", "count", "template")  # of `add`; the rest are fields
_COUNT = made_up("count", int, Field("how many of them", low=1, high=limits.UNITS), 1)
_TEMPLATE = made_up("template", str, Field("fills in the fields that you leave alone"), "")


class Draft:
    """Of a new unit, or of changes to this one."""

    def __init__(self, encounter: Encounter, unit: Unit | None) -> None:
        self._encounter, self._unit = encounter, unit
        rules, fight = encounter.rules, encounter.fight
        self._weapons = None
        if WeaponsRow.suits(rules.unit_type):
            self._weapons = WeaponsRow(rules.unit_type, unit, encounter.library)
        skipped = ["conditions", *["weapon"] * bool(self._weapons)]
        fields = [spec for spec in specs(rules.unit_type).values() if spec.name not in skipped]
        fields = [spec for spec in fields if not spec.field.scratch]
        # The GM's own come after the game's usual fields, and not among the tracker's.
        self._own = ["counters", *["traits"] * bool(fight.house_rules)]
        fields.sort(key=lambda spec: 1 if spec.name in self._own else 2 * spec.field.rare)
        blanks = [self._blank(spec) for spec in fields if unit or spec.field.scope == "sheet"]
        if unit:
            blanks += [
                Blank(made_up(name, str, Field(setting.help), ""), "", group=NOW)
                for name, setting in rules.settings.items()
                if fold(name) not in specs(rules.unit_type)
            ]
        else:
            asked = [it for it in fields if it.field.on_arrival and it.field.on_arrival(fight)]
            blanks[2:2] = [
                Blank(_COUNT, 1),
                Blank(_TEMPLATE, "", list(encounter.library.section("templates"))),
                *(Blank(spec, spec.fresh_default()) for spec in asked),
            ]
        self.blanks = grouped(blanks)

    def _blank(self, spec: Spec) -> Blank:
        if self._weapons and spec.name == "weapons":
            return self._weapons.blank
        rules, fight = self._encounter.rules, self._encounter.fight
        was = getattr(self._unit, spec.attribute) if self._unit else spec.fresh_default()
        if spec.name == "side" and not self._unit:
            was = fight.opposition if fight.sides else PARTY
        elif spec.name in rules.settings and isinstance(was, str) and was in fight.everyone:
            was = fight.everyone[was].name  # it is kept by id, and set by name
        section = (
            self._encounter.library.section(spec.field.catalogue) if spec.field.catalogue else ()
        )
        choices = {"side": fight.sides, "tactic": list(rules.tactics)}.get(spec.name, list(section))
        group = SHEET if spec.field.scope == "sheet" else NOW
        if spec.name in specs(Unit) and spec.name not in (*_ARGUMENTS, *self._own):
            group = TRACKING
        return Blank(spec, was, choices, group, free=spec.name == "side")

    def follow(self, blank: Blank) -> None:
        """Show what a template fills in, so that its lists can be added to."""
        if blank.spec is not _TEMPLATE:
            return
        values = self._template(blank.value)
        for each in self.blanks:
            if self._weapons and each is self._weapons.blank:
                self._weapons.offer(values)
            elif each.name not in ("side", "count", "template"):
                each.offer(values.get(each.name, each.was))

    def _template(self, name: str) -> dict[str, Any]:
        """Its values by field. What is wrong with it is left for `add` to say."""
        library, known = self._encounter.library, specs(self._encounter.rules.unit_type)
        values: dict[str, Any] = {"name": name[:1].upper() + name[1:]} if name else {}
        entries = {fold(title): entry for title, entry in library.section("templates").items()}
        for key, (_, tree) in by_folded_key(entries.get(fold(name), ""), name).items():
            if (spec := known.get(key)) and key != "name" and tree != "":
                with suppress(Malformed):
                    values[spec.name] = spec.read(look_up(spec, tree, library))
        return values

    @property
    def given(self) -> list[Blank]:
        """Those that the command carries. A new unit's are also those typed as they stood."""
        if self._unit:
            return [each for each in self.blanks if each.changed]
        return [each for each in self.blanks if each.touched or each.name in ("name", "side")]

    def order(self, blanks: Sequence[Blank]) -> Order:
        arguments = {"units": reference(self._unit)} if self._unit else {}
        for blank in blanks:
            if self._weapons and blank is self._weapons.blank:
                name, tree = self._weapons.written()
            else:
                name, tree = blank.name, as_tree(blank.spec, blank.value)
            is_field = self._unit or name not in _ARGUMENTS
            arguments[FIELD_MARK * bool(is_field) + name] = inline(tree)
        return Order("set" if self._unit else "add", arguments=arguments)
