"""The world rules and the house rules, each with a line of explanation. Typing searches them."""

from collections.abc import Iterator, Sequence

from tracker.effects.reading import unpacked
from tracker.engine.bookkeeping.world_rules import WorldRule, world_rules
from tracker.engine.errors import ForOtherGames, Refusal
from tracker.engine.order import Order, make_order
from tracker.engine.questions import Choice, keyed
from tracker.engine.text import fold
from tracker.exports.to_library import keep_house_rules
from tracker.screens.drawing.spans import (
    Spans,
    column,
    hint,
    key_lines,
    paragraph,
    sentences_within,
)
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.pages.listing import ListPage
from tracker.screens.pages.page import Action

_SET = "house "  # before the name of a set of house rules
_COPY = "copy"
_CHANGED = "*"
_NO_SETS = "You have no house rules yet. A set is a file in the data folder's library/house-rules/."


class WorldRulesPage(ListPage[WorldRule]):
    def __init__(self, fight: CommandPage) -> None:
        super().__init__()
        self._fight, self._search = fight, ""
        self._load()

    def _load(self) -> None:
        encounter = self._fight.encounter
        self._all = [*self._sets(), *world_rules(encounter.rules, encounter.fight)]
        self._filter()

    def _sets(self) -> Iterator[WorldRule]:
        fight, library = self._fight.encounter.fight, self._fight.encounter.library
        for name in dict.fromkeys([*fight.house_rules, *library.house_rules]):
            state, about = "on" if name in fight.house_rules else "off", "a set of your house rules"
            try:
                edited = name in library.house_rules and library.read_house_rules(name)
            except Refusal as refusal:
                if isinstance(refusal, ForOtherGames) and state == "off":
                    continue
                about = f"It cannot be used: {refusal}".replace(str(library.house_rules[name]), "")
            else:
                text = edited or fight.house_rules[name]
                about = unpacked(library.rules, text).about or about
                if edited and edited != fight.house_rules.get(name, edited):
                    state, about = "edited", "its file has changed since it was switched on"
            yield WorldRule(_SET + name, state, "off", about, ("on", "off"))

    def _filter(self) -> None:
        def fits(rule: WorldRule, word: str) -> bool:
            if word == _CHANGED:
                return rule.value != rule.usual
            return fold(word) in fold(f"{rule.name} {rule.help}")

        words = self._search.split()
        found = [rule for rule in self._all if all(fits(rule, word) for word in words)]
        self.items = sorted(found, key=lambda rule: fold(self._search) not in fold(rule.name))
        self.at = min(self.at, max(0, len(self.items) - 1))

    def _change(self) -> None:
        if (rule := self.current) is None:
            return
        library, name = self._fight.encounter.library, rule.name.removeprefix(_SET)
        shipped = library.house_rules.keys() - library.own_house_rules.keys()

        def apply(value: str) -> None:
            if value == _COPY and name in shipped:
                path = keep_house_rules(library, name)
                self.tell(f"Edit {path}, and then switch it on here.", "good")
            elif value != rule.value:
                self._fight.run(_order(rule, value))
                self._load()
            if self._fight.input:  # the change has a question of its own
                self.close_page()

        prompt = f"{rule.name} is {rule.value}. Change it to?"
        if rule.name.startswith(_SET):
            choices = [
                Choice("on", "up to date" * (rule.value == "edited"), "o"),
                Choice("off", key="f"),
                *[Choice(_COPY, "copy it to edit", "c")] * (name in shipped),
            ]
            self.ask_choice(prompt, choices, apply, "off" if rule.value == "on" else "on")
        elif rule.choices:
            self.ask_choice(prompt, keyed(rule.choices), apply, rule.value)
        else:
            self.ask_text(prompt, rule.value, apply)

    def actions(self) -> Sequence[Action]:
        return [
            Action("enter", "change", "", self._change),
            Action("escape", "back", "", self.close_page),
        ]

    def idle_key(self, key: str) -> None:
        if len(key) == 1 or (key == "backspace" and self._search):
            self._search, self.at = self._search + key if len(key) == 1 else self._search[:-1], 0
            self._filter()
        else:
            super().idle_key(key)

    def title_line(self, width: int) -> Spans:
        title = f"{self._fight.encounter.rules.title} world rules"
        return [
            (title, "heading bold"),
            (" · changes apply from now on · * not the book's", "quiet"),
        ]

    def item_line(self, item: WorldRule, width: int) -> Spans:
        changed = item.value != item.usual
        names = min(width * 2 // 5, max(len(rule.name) for rule in self.items) + 1)
        values = min(width // 5, max(len(rule.value) for rule in self.items) + 1)
        return [
            (column(item.name, names), "plain"),
            (
                column(item.value + _CHANGED * changed, values) + " ",
                "warn bold" if changed else "info",
            ),
            (sentences_within(item.help, width - names - values - 1), "quiet"),
        ]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        about: list[Spans] = []
        if not self.items and "house".startswith(fold(self._search)[:5]):
            about = paragraph(_NO_SETS, "plain", width)
        if rule := self.current:
            usual = f" (the book has {rule.usual})" * (
                rule.value != rule.usual and not rule.name.startswith(_SET)
            )
            about = paragraph(f"{rule.name}: {rule.help}{usual}", "plain", width)
        search = (
            hint("Search:", self._search)
            if self._search
            else hint("Type", "to search; * for changed")
        )
        keys = key_lines([*(each.hint for each in self.actions()), search], width, 1)
        return [*(about + [[]] * height)[: height - 1], *keys]


def _order(rule: WorldRule, value: str) -> Order:
    if rule.name.startswith(_SET):
        return make_order("house", name=rule.name.removeprefix(_SET), off=value == "off")
    return make_order("option", name=rule.name, value=value)
