"""The home screen: resume a fight, start one, or look after the saved ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Literal, NamedTuple

from rich.cells import cell_len
from textual.widget import Widget

from tracker.encounter import Encounter
from tracker.engine.bookkeeping.clock import span_in_words
from tracker.engine.meanings import Section
from tracker.engine.text import plural
from tracker.files.games import all_games
from tracker.files.reading import typed_path
from tracker.files.scenario import open_scenario
from tracker.files.shipped import Sample, samples
from tracker.rules import DEFAULT
from tracker.screens.drawing.spans import (
    Spans,
    column,
    hint,
    key_lines,
    paragraph,
    sentences_within,
    spread,
)
from tracker.screens.fight.gm_page import FightPage
from tracker.screens.inputs.by_question import rule_set_choices
from tracker.screens.inputs.editor import Editor
from tracker.screens.inputs.text import PathInput
from tracker.screens.pages.listing import ListPage
from tracker.screens.pages.page import Action
from tracker.screens.panes.preview import Preview, PreviewPane
from tracker.storage.by_name import Listing, Saves
from tracker.storage.campaigns import campaign_of, grouped
from tracker.storage.save import Save

Group = Literal["Resume", "Samples", "Deleted"]
_VERBS = {"Resume": "resume", "Samples": "start", "Deleted": "restore"}
_TALL = 36  # rows: from here on there is room for a preview of the chosen fight


class Item(NamedTuple):
    group: Group
    name: str
    rules: str
    summary: str
    detail: str
    open: Callable[[], object]
    preview: Callable[[], Preview | None]
    fights: Sequence[Listing] = ()  # of a campaign, first to last
    indent: str = ""


class HomePage(ListPage[Item]):
    spare_lines = 5

    def __init__(self) -> None:
        super().__init__()
        self._saves = Saves()
        self._search: Editor | None = None
        self._samples = samples()
        self._away = False  # in a fight, which will have changed the list
        self._last_deleted = ""
        self._unfolded: set[str] = set()  # campaigns whose fights are listed
        self._preview = PreviewPane(lambda: self.current.preview() if self.current else None)
        self._load()

    def on_screen_resume(self) -> None:
        if self._away:
            self._away, self.at = False, 0
            self._load()

    def _load(self) -> None:
        saves = self._saves
        self._all = [item for fights in grouped(saves.listings()) for item in self._items(fights)]
        self._all += map(self._sample, self._samples)
        self._all += [self._saved("Deleted", each, self._restore) for each in saves.deleted()]
        self._longest_name = max(cell_len(item.indent + item.name) for item in self._all)
        self._filter()

    def _items(self, fights: list[Listing]) -> Iterator[Item]:
        """A fight; or a campaign, which resumes its latest, with its fights if it is unfolded."""
        items = [self._saved("Resume", each, self._resume) for each in fights]
        if not fights[-1].campaign:
            yield from items
            return
        last, story = fights[-1], ", ".join(each.name for each in reversed(fights))
        summary = f"campaign · {plural(len(fights), 'fight')} · clock {span_in_words(last.clock)}"
        detail = f"Latest first: {story}. {items[-1].detail}"
        summary += f" · now {last.name}, round {last.round}"
        yield items[-1]._replace(name=fights[0].name, summary=summary, detail=detail, fights=fights)
        if campaign_of(last) in self._unfolded:
            yield from (item._replace(indent="  ") for item in reversed(items))

    def _unfold(self, fights: Sequence[Listing]) -> None:
        self._unfolded ^= {campaign_of(fights[-1])}
        self._load()

    def _sample(self, sample: Sample) -> Item:
        start = partial(self._open_file, str(sample.path))
        look = cache(partial(Preview.of_sample, sample))
        return Item("Samples", sample.name, sample.rules, sample.about, sample.about, start, look)

    def _saved(self, group: Group, listing: Listing, act: Callable[[str], object]) -> Item:
        when = datetime.fromtimestamp(listing.modified).strftime("%d %b %H:%M")
        state = f"round {listing.round} · {plural(len(listing.units), 'unit')} · {when}"
        detail = listing.problem or ", ".join(listing.units)
        summary = "cannot be read" if listing.problem else state
        name, readable = listing.name, group == "Resume" and not listing.problem
        look = cache(lambda: Preview.of_save(self._saves.find(name)) if readable else None)
        return Item(group, name, listing.rules, summary, detail, partial(act, name), look)

    def _filter(self) -> None:
        words = self._search.text.casefold().split() if self._search else []
        self.items = [
            item
            for item in self._all
            if all(word in f"{item.name} {item.rules} {item.detail}".casefold() for word in words)
        ]
        self.at = max(0, min(self.at, len(self.items) - 1))

    # Opening and starting

    def _play(self, save: Save) -> None:
        page = FightPage(Encounter(save, interactive=True))
        self._search, self._away = None, True
        self.open_page(page)

    def _resume(self, name: str) -> None:
        self._play(self._saves.find(name))

    def _open_file(self, text: str) -> None:
        from tracker.files.opening import open_file

        self._play(open_file(typed_path(text), self._saves))

    def _ask_file(self) -> None:
        self.ask(PathInput("Open which scenario, or exported encounter?"), self._open_file)

    def _new(self) -> None:
        def chosen(rules: str) -> None:
            opening = open_scenario({}, rules=rules)
            opening.fight.mustering, today = True, datetime.now()
            name = self._saves.free_name(f"Fight of {today.day} {today:%B}")
            self._play(opening.save_as(name, self._saves))

        self.ask_choice(
            "A new fight, under which rules?", rule_set_choices(), chosen, self._usual_rules
        )
        if problems := all_games().problems:
            self.tell(f"Skipped: {' '.join(problems)}", "warn")

    @property
    def _usual_rules(self) -> str:
        """Those of the latest fight."""
        known = [each.value for each in rule_set_choices()]
        played = (item.rules for item in self._all if item.group == "Resume")
        return next((each for each in played if each in known), DEFAULT)

    def _import(self) -> None:
        from tracker.files.importers import Imported
        from tracker.screens.pages.importing import ImportPage

        def start(found: Imported) -> None:
            opening = open_scenario(found.scenario)
            opening.fight.mustering = True
            name = self._saves.free_name(opening.fight.name or "Imported")
            self._play(opening.save_as(name, self._saves))

        self.open_page(ImportPage(self, None, start))

    # Looking after saves

    def _changed(self, text: str, name: str = "") -> None:
        self._load()
        names = [
            item.name if item.group == "Resume" and not item.fights else None for item in self.items
        ]
        self.at = names.index(name) if name in names else self.at
        self.tell(text, "good")

    def _rename(self, name: str) -> None:
        def rename(new: str) -> None:
            self._changed(f"Renamed to {new}.", self._saves.rename(name, new).read().name)

        self.ask_text(f"Rename {name} to?", None, rename)

    def _duplicate(self, name: str) -> None:
        def duplicate(new: str) -> None:
            self._changed(f"Copied to {new}.", self._saves.duplicate(name, new).read().name)

        self.ask_text("Call the copy what?", self._saves.free_name(name), duplicate)

    def _delete(self, name: str) -> None:
        self._saves.delete(name)
        self._last_deleted = name
        self._changed(f"Deleted {name}. Press u to bring it back, or find it under Deleted.")

    def _restore(self, name: str) -> None:
        self._last_deleted = ""
        self._changed(f"Restored {name}.", self._saves.restore(name).read().name)

    # Keys

    def _begin_search(self) -> None:
        self._search = Editor()

    def _help(self) -> None:
        from tracker.screens.pages.help import HelpPage, action_terms

        self.open_page(HelpPage({"home": [Section("Keys", action_terms(self.actions()))]}))

    def actions(self) -> Sequence[Action]:
        item, found = self.current, []
        if item:
            found.append(Action("enter", _VERBS[item.group], "Open the chosen line.", item.open))
        found += [
            Action("n", "new fight", "Start from nothing, and add units in the app.", self._new),
            Action("o", "open", "Start from a scenario or an exported encounter.", self._ask_file),
            Action("I", "import", "Start from another tool's characters.", self._import),
            Action("/", "search", "Filter by name, rule set or unit.", self._begin_search),
        ]
        if item and item.fights:
            about = "List a campaign's fights, to open, rename or delete one."
            found.append(Action("f", "fights", about, partial(self._unfold, item.fights)))
        elif item and item.group == "Resume":
            found += [
                Action("r", "rename", "Rename the chosen fight.", lambda: self._rename(item.name)),
                Action(
                    "c",
                    "copy",
                    "Duplicate it, history and all.",
                    lambda: self._duplicate(item.name),
                ),
                Action(
                    "d",
                    "delete",
                    "Move it to Deleted, from where it can be restored.",
                    lambda: self._delete(item.name),
                ),
            ]
        if name := self._last_deleted:
            found.append(
                Action("u", "undo", "Restore what was just deleted.", lambda: self._restore(name))
            )
        return [
            *found,
            Action("T", "theme", "Change the colours.", self.choose_theme),
            Action(
                "?", "help", "This page. In a fight, it has the keys and the rules.", self._help
            ),
            Action("q", "quit", "Leave.", self.tracker.leave),
        ]

    def idle_key(self, key: str) -> None:
        if self._search is None or key == "enter":
            super().idle_key(key)
        elif key == "tab":  # keeps the filter, and frees the letters to be keys again
            self._search = None
        elif self._search.press(key):
            self.at = 0
            self._filter()
        elif not self.move(key) and key in ("escape", "backspace"):
            self._search = None
            self._filter()
        if key == "escape":
            self._filter()

    # Drawing

    def body(self) -> Iterable[Widget]:
        return self.pane, self._preview

    def arrange_panes(self) -> None:
        self._preview.display = self.app.size.height >= _TALL

    def title_line(self, width: int) -> Spans:
        return spread(
            [("Encounter tracker", "heading bold")], [("every command is saved", "quiet")], width
        )

    def heading_before(self, index: int) -> str:
        group = self.items[index].group
        return group if index == 0 or self.items[index - 1].group != group else ""

    def item_line(self, item: Item, width: int) -> Spans:
        names = min(self._longest_name + 1, width // 3)
        return [
            (column(item.indent + item.name, names), "plain bold"),
            (f" {column(item.rules, 9)}", "info"),
            (sentences_within(item.summary, width - names - 10), "quiet"),
        ]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        keys = super().idle_lines(width, 2)
        if self._search:
            hints = [
                hint("Enter", "open"),
                hint("Tab", "keep this filter"),
                hint("Esc", "show all"),
            ]
            keys = [
                [("/ ", "key bold"), *self._search.line(width - 2)],
                *key_lines(hints, width, 1),
            ]
        about = paragraph(self.current.detail, "plain", width) if self.current else []
        return [*(about + [[]] * height)[: max(0, height - len(keys))], *keys]
