"""Importing characters: name a file or paste them, see what was understood, then accept."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.fields import inline
from tracker.engine.questions import Choice, Question, keyed
from tracker.engine.text import plural
from tracker.exports.to_library import keep_templates
from tracker.files.importers import DEFAULT_SIDE, Imported, import_file, import_text
from tracker.files.reading import typed_path
from tracker.screens.drawing.spans import Spans, flow, paragraph
from tracker.screens.inputs.by_question import rule_set_choices
from tracker.screens.inputs.text import PathInput
from tracker.screens.pages.page import Action, Page
from tracker.screens.pages.reader import ReaderPage

_INTRODUCTION = (
    "Type a file's name, or paste the characters themselves. The tracker reads:",
    "",
    "  text or JSON with UPPs, as generators and forums give it",
    "  a spreadsheet saved as CSV, with field names in its first row",
    "  an actor exported from either Foundry Traveller system",
    "  an Obsidian encounter block",
    "  an Improved Initiative export",
    "  a JSON list of fifth edition stat blocks",
    "  a scenario of its own",
    "  a map in Universal VTT, as Dungeondraft exports it",
    "",
    "You will see what was understood, and what was not, before anything is added.",
)
_A_CROWD = 30  # more than this is a bestiary, and not a fight


class ImportPage(ReaderPage):
    """With no `fight`, as from the home screen, the file suggests rules and the GM may choose."""

    idle_height = 2

    def __init__(
        self, opener: Page, fight: Encounter | None, accept: Callable[[Imported], object]
    ) -> None:
        super().__init__("Import", _introduction)
        self._opener, self._fight, self._accept = opener, fight, accept
        self._rules = fight.rules if fight else None
        self._read: partial[Imported] | None = None
        self._found: Imported | None = None
        self._title = ""  # of its file, if it is kept in the library
        self._ask_source()

    def _ask_source(self) -> None:
        self.ask(PathInput("Import from which file? Or paste now."), self._from_text)

    def _from_text(self, text: str) -> None:
        """One line is a file's name, unless it reads as a character."""
        path = typed_path(text)
        if "\n" in text.strip() or (len(text.split()) > 1 and not _exists(path)):
            self._load(partial(import_text, text, rules=self._rules))
            self._title = "imported"
        else:
            self._load(partial(import_file, path, rules=self._rules))
            self._title = path.stem

    def _load(self, read: "partial[Imported]") -> None:
        found = self._found = read()
        self._read, self.asking = read, None
        self.show(lambda width: _preview(found, width))

    def _read_again(self, **changes: str) -> None:
        if self._read:
            self._load(partial(self._read, **changes))

    def paste(self, text: str) -> None:
        if "\n" in text.strip() or self.input is None:
            self._from_text(text)
        else:
            super().paste(text)

    def press(self, key: str) -> None:
        super().press(key)
        if self._found is None and self.input is None and self in self.app.screen_stack:
            self.close_page()

    def _add_if_meant(self) -> None:
        if (count := len(self._found.scenario["units"]) if self._found else 0) <= _A_CROWD:
            self._add()
            return
        ways = {"library": self._keep, "fight": self._add}
        prompt = f"That is {count}. Keep them in the library, or put them all in the fight?"
        self.ask_choice(prompt, keyed(ways), lambda way: ways[way](), "library")

    def _add(self) -> None:
        """Those that the file puts on no side need one first."""
        if not (self._found and self._found.sideless):
            self._hand_over()
            return
        units, sideless = self._found.scenario["units"], self._found.sideless
        given = [unit.get("side") for index, unit in enumerate(units) if index not in sideless]
        sides = [*(self._fight.fight.sides if self._fight else []), *filter(None, given)]
        choices = [Choice(side) for side in dict.fromkeys([*sides, "party", DEFAULT_SIDE])]
        default = DEFAULT_SIDE if sides else "party"
        self.ask(Question("", "On which side?", "text", choices=choices, default=default), self._on)

    def _on(self, side: str) -> None:
        self._read_again(side=side)
        self._hand_over()

    def _hand_over(self) -> None:
        if self._found:
            self.close_page()
            try:
                self._accept(self._found)
            except Refusal as refusal:
                again = ImportPage(self._opener, self._fight, self._accept)
                again.tell(str(refusal), "bad")
                self.open_page(again)

    def _keep(self) -> None:
        if found := self._found:
            kept = keep_templates(found.scenario, found.library, self._title)
            self.close_page()
            self._opener.tell(f"{kept}. In a fight, + adds them.", "good")

    def _ask_rules(self) -> None:
        self.ask_choice(
            "For which rules?", rule_set_choices(), lambda id: self._read_again(rules=id)
        )

    def _ask_encounter(self, names: Sequence[str]) -> None:
        choices = [Choice(str(number), name) for number, name in enumerate(names, 1)]
        self.ask_choice("Which encounter?", choices, lambda pick: self._read_again(pick=pick))

    def actions(self) -> Sequence[Action]:
        found = [
            Action(
                "enter",
                "use it" if self._found and self._found.map_file else "add them",
                "",
                self._add_if_meant,
            )
        ]
        if self._found and self._found.scenario["units"]:
            found.append(Action("l", "keep in the library", "", self._keep))
        if self._rules is None:
            found.append(Action("r", "rules", "", self._ask_rules))
        if names := self._found and self._found.encounters:
            found.append(Action("p", "pick an encounter", "", partial(self._ask_encounter, names)))
        return [*found, Action("f", "another file", "", self._ask_source), *super().actions()]


def _introduction(width: int) -> list[Spans]:
    return [line for text in _INTRODUCTION for line in paragraph(text, "plain", width)]


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):
        return False


def _preview(found: Imported, width: int) -> list[Spans]:
    lines: list[Spans] = []
    units, title = found.scenario["units"], found.library.rules.title
    if len(units) > _A_CROWD:
        remarks = plural(len(found.remarks), "remark")
        text = f"{len(units)} were read, and l keeps them in your library. Below: {remarks}."
        lines += [*paragraph(text, "plain bold", width), []]
    if found.remarks:
        lines.append([("Check these", "warn bold")])
        lines += [
            line for remark in found.remarks for line in paragraph(f" {remark}", "warn", width, 2)
        ]
        lines.append([])
    lines.append([(f"Understood, for {title}", "heading bold")])
    drawing = found.scenario.get("map", "")
    lines += [[(f" {line}", "plain")] for line in inline(drawing).splitlines()]
    for index, unit in enumerate(units):
        lines += paragraph(f" {inline(unit.get('name', ''))}", "plain bold", width)
        left_out = ("name", "side") if index in found.sideless else ("name",)
        shown = {key: tree for key, tree in unit.items() if key not in left_out}
        facts = ([(f"{key} ", "quiet"), (inline(tree), "plain")] for key, tree in shown.items())
        lines += ([("   ", "plain"), *line] for line in flow(facts, width - 3))
    return lines
