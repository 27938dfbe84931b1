"""The `?` page, made from the declarations that the keys and commands themselves run on."""

from collections.abc import Sequence
from functools import partial

from tracker.effects.reference import trait_reference
from tracker.engine.meanings import Line, Section
from tracker.engine.ruleset import Rules
from tracker.engine.views.reference import reference
from tracker.files.shipped import rules_in_brief
from tracker.screens.drawing.spans import Spans
from tracker.screens.pages.page import KEY_NAMES, Action
from tracker.screens.pages.reader import ReaderPage, in_columns
from tracker.screens.panes.sheet import label_width, section_lines

ANSWERING = Section(
    "Answering a question",
    [
        Line("a unit", "Press its key. For several, press a comma, their keys, and Enter."),
        Line(
            "a roll",
            "Type each die's face. 0 is 10 on a d10; on a d20, 1 and 2 need Enter. "
            "Space rolls them, and * rolls every die left in the command.",
        ),
        Line("Enter", "Takes the default."),
        Line("Backspace", "Goes back one step. Esc drops the command. Nothing is spent."),
    ],
)
LOOKING = Section(
    "Looking around",
    [
        Line("↑ ↓", "Select a unit, for the sheet and the map."),
        Line("PgUp PgDn", "Scroll the log."),
        Line("← → [ ]", "Pan the map."),
        Line("▶ ✓ ×", "In the order: acting, done, unable to act."),
        Line("◆", "Something that hangs over the whole field."),
        Line("…", "There is more than fits. i shows it all."),
        Line("● ⊘ ○ ♥ ♡", "A point, a locked point, a spent point, health, lost health."),
    ],
)
_NOTHING = Section("", [Line("", "Nothing matches.", "quiet")])


class HelpPage(ReaderPage):
    def __init__(self, chapters: dict[str, Sequence[Section]]) -> None:
        super().__init__("Help", lambda width: [])
        self._chapters = chapters
        self._open(next(iter(chapters)))

    def _open(self, name: str) -> None:
        self._chapter, self.heading = name, f"Help · {name}"
        self._show(self._chapters[name])

    def _next(self) -> None:
        names = list(self._chapters)
        self._open(names[(names.index(self._chapter) + 1) % len(names)])

    def _find(self, text: str) -> None:
        word = text.casefold()
        found = [
            Section(
                title,
                [term for term in terms if word in f"{title} {term.label} {term.value}".casefold()],
            )
            for chapter in self._chapters.values()
            for title, terms in chapter
        ]
        self.heading = f"Help · {text}"
        self._show(found if any(each.lines for each in found) else [_NOTHING])

    def _show(self, sections: Sequence[Section]) -> None:
        self.show(in_columns(partial(_blocks, sections), 70))

    def actions(self) -> Sequence[Action]:
        chapters = [
            Action(str(number), name, "", partial(self._open, name))
            for number, name in enumerate(self._chapters, 1)
        ]
        find = Action("/", "find", "", lambda: self.ask_text("Find what?", None, self._find))
        return [*(chapters if chapters[1:] else []), find, *super().actions()]

    def idle_key(self, key: str) -> None:
        if key == "tab":
            self._next()
        else:
            super().idle_key(key)


def _blocks(sections: Sequence[Section], width: int) -> list[list[Spans]]:
    return [list(section_lines(each, width, label_width([each], width))) for each in sections]


def action_terms(actions: Sequence[Action]) -> list[Line]:
    return [Line(KEY_NAMES.get(each.key, each.key), each.help) for each in actions]


def fight_help(rules: Rules, actions: Sequence[Action]) -> HelpPage:
    own = {each.verb for each in rules.own_commands}

    def keyed(wanted: bool) -> list[Line]:
        commands = (each for each in rules.commands.values() if (each.verb in own) == wanted)
        return [Line(f"{c.key} {c.label or c.verb}", c.help) for c in commands if c.key]

    keys = [
        Section(rules.title, keyed(True)),
        Section("In every rule set", keyed(False)),
        ANSWERING,
        Section("Everything else", action_terms(actions)),
        LOOKING,
    ]
    syntax = Section(
        "After :",
        [
            Line("[!][UNIT:] VERB ...", "Without UNIT: the active unit acts. ! overrules."),
            Line(
                "a unit",
                "Its name, the start of it, or its key. UNITS is also a comma list or a side.",
            ),
            Line("KEY=VALUE", "Answers a question in advance. Dice are faces: roll=2,5"),
        ],
    )
    return HelpPage(
        {
            "keys": keys,
            f"{rules.title} rules": rules_in_brief(rules),
            "commands": [syntax, *reference(rules)],
            "traits": trait_reference(rules),
        }
    )
