"""The world rules, each with a line of explanation."""

from collections.abc import Sequence

from tracker.engine.fields import Spec, inline, specs, write_value
from tracker.engine.order import make_order
from tracker.engine.questions import keyed
from tracker.screens.drawing.spans import Spans, column, paragraph, sentences_within
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.pages.listing import ListPage
from tracker.screens.pages.page import Action


class WorldRulesPage(ListPage[Spec]):
    empty = "This rule set has no world rules."

    def __init__(self, fight: CommandPage) -> None:
        super().__init__()
        self._fight = fight
        self.items = list(specs(type(fight.encounter.fight.options)).values())

    def _value(self, spec: Spec) -> str:
        return inline(spec.write(self._fight.encounter.fight.options))

    def _change(self) -> None:
        if (spec := self.current) is None:
            return

        def apply(value: str) -> None:
            if value != self._value(spec):
                self._fight.run(make_order("option", name=spec.name, value=value))
            if self._fight.input:  # the change has a question of its own
                self.close_page()

        prompt = f"{spec.name} is {self._value(spec)}. Change it to?"
        if spec.choices:
            self.ask_choice(prompt, keyed(spec.choices), apply, self._value(spec))
        else:
            self.ask_text(prompt, self._value(spec), apply)

    def actions(self) -> Sequence[Action]:
        return [
            Action("enter", "change", "", self._change),
            Action("escape", "back", "", self.close_page),
        ]

    def idle_key(self, key: str) -> None:
        super().idle_key("escape" if key in ("q", "o") else key)

    def title_line(self, width: int) -> Spans:
        title = f"{self._fight.encounter.rules.title} world rules"
        return [
            (title, "heading bold"),
            (" · changes apply from now on · * not the default", "quiet"),
        ]

    def item_line(self, item: Spec, width: int) -> Spans:
        changed = self._value(item) != inline(write_value(item.default))
        names = max(len(spec.name) for spec in self.items) + 1
        values = min(width // 4, max(len(self._value(spec)) for spec in self.items) + 1)
        value = column(self._value(item) + "*" * changed, values) + " "
        return [
            (column(item.name, names), "plain"),
            (value, "warn bold" if changed else "info"),
            (sentences_within(item.field.help, width - names - values - 1), "quiet"),
        ]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        about = (
            paragraph(f"{self.current.name}: {self.current.field.help}", "plain", width)
            if self.current
            else []
        )
        about = (about + [[]] * height)[: height - 1]
        return [*about, *super().idle_lines(width, 1)]
