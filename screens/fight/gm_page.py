"""The GM's page, with the keys that are no command of the fight's.

Pages are imported as they are opened, to keep the first paint quick.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.engine.errors import Malformed
from tracker.engine.naming import find_unit, stem_of
from tracker.engine.order import Order
from tracker.engine.questions import Choice, Question, keyed
from tracker.engine.state import Unit
from tracker.files.reading import typed_path
from tracker.screens.fight.host_page import HostPage
from tracker.screens.inputs.by_question import input_for, known_choice
from tracker.screens.pages.page import KEY_NAMES, Action


class FightPage(HostPage):
    _viewed_side: str | None = None  # if v shows another than the players'
    _players_on_auto = False  # the GM has said that x and X may play them too

    @property
    def players_side(self) -> str:
        return self.encounter.fight.players

    def turn_to(self, encounter: Encounter) -> None:
        self._viewed_side = None
        super().turn_to(encounter)

    def actions(self) -> Sequence[Action]:
        keys: list[tuple[str, str, Callable[[], object], str]] = [
            (
                ":",
                "command",
                self.open_command_line,
                "Type a command, with completion and history.",
            ),
            ("ctrl+p", "palette", self._palette, "Find any command by a word of its name or help."),
            ("!", "overrule", self._force, "Force the command just refused, or else the next one."),
            (
                "X",
                "auto-side",
                self._auto_side,
                "Let a whole side play until someone else must act.",
            ),
            ("A", "new-unit", self._new_unit, "Create a unit in a form."),
            ("e", "edit", self._edit_unit, "Edit a unit in a form."),
            ("@", "draw-map", self._draw_map, "Draw the map, or load one, and place units on it."),
            ("I", "import", self._import, "Import characters from a file or a paste."),
            (
                "K",
                "keep",
                self._keep,
                "Save a template, a weapon, a party or the map in your library.",
            ),
            (
                "E",
                "export",
                self._export,
                "Write a report, the roster or the whole encounter to a file.",
            ),
            (
                "G",
                "next-fight",
                self._go_on,
                "Go on to the next fight, with the party as it stands.",
            ),
            ("/", "search", self._search, "Search the log, and go back to any line of it."),
            ("z", "fix", self._fix, "Put right a die of some commands ago, and keep the rest."),
            ("o", "world-rules", self._world_rules, "List and change the world rules."),
            ("S", "simulate", self._simulate, "Play the fight out many times from here."),
            ("=", "balance", self._balance, "Find the opposition's numbers for a chance to win."),
            ("v", "view", self._flip, "Flip to the players' view, and back."),
            ("V", "view-side", self._choose_view, "Choose whose view v shows."),
            ("&", "players", self._players, "Serve the players' pages, and see who is seated."),
            ("Y", "accept", self.accept, "Seat the player who is asking for a character."),
            ("T", "theme", self.choose_theme, "Change the colours."),
            ("?", "help", self._help, "Keys, commands, and these rules in brief."),
            ("Q", "home", self.go_home, "Go to the home screen. The fight is saved."),
            ("q", "quit", self.tracker.leave, "Leave. The fight is saved, even in mid-question."),
        ]
        return [
            *(Action(key, name, help, run) for key, name, run, help in keys),
            *self.viewing_actions(),
        ]

    def _palette(self) -> None:
        def choice(name: str, key: str, help: str) -> Choice:
            return Choice(name, f"{name} ({KEY_NAMES.get(key, key)})" if key else "", detail=help)

        commands = {each.verb: each for each in self.encounter.rules.commands.values()}
        own = {action.name: action for action in self.actions() if action.name not in commands}
        choices = [choice(verb, each.key, each.help) for verb, each in commands.items()]
        choices += [choice(name, each.key, each.help) for name, each in own.items()]

        def run(name: str) -> None:
            if name in own:
                own[name].run()
            elif commands[name].takes_fields or name == "map":
                self.open_command_line(f"{name} ")
            else:
                self.start(name)

        self.ask_choice("Which command?", choices, lambda name: self.attempt(partial(run, name)))

    def _force(self) -> None:
        self.forcing = not self.forcing

    def _ask_side(
        self, prompt: str, then: Callable[[str], object], default: str | None = None
    ) -> None:
        sides = self.encounter.fight.listed_sides
        if not sides:
            raise Malformed("There is nobody here yet.")
        self.ask_choice(prompt, keyed(sides), then, default or self.players_side)

    def _ask_unit(self, prompt: str, then: Callable[[Unit], object]) -> None:
        board = self.view.board
        if not board.units:
            raise Malformed("There is nobody here yet.")
        choices = [known_choice(board, unit) for unit in self.view.units]
        question = Question("", prompt, "unit", choices=choices, default=f"#{self.view.selected}")
        self.ask(
            input_for(question, board),
            lambda text: then(find_unit(self.encounter.fight, text, away=True)),
        )

    def _auto_side(self) -> None:
        """The side that is due; a side is asked for only when nobody is."""
        if self.view.board.round_over:
            self.start("auto")
        elif due := self.view.due:
            side = self.view.board.units[due].side
            theirs = self.view.board.choosing or Seats(self.encounter).taken
            if side != self.players_side or self._players_on_auto or not theirs:
                self._play(side)
            else:
                prompt = f"The table is waiting for a player of {side}. Let their side play itself?"
                self._ask_to_play(prompt, self._auto_side)
        else:
            self._ask_side(
                "Which side plays itself?",
                self._play,
                self.encounter.fight.opposition,
            )

    def idle_key(self, key: str) -> None:
        """A unit's key wins while a slot is chosen. But after `v` the GM turns the screen round."""
        due, units = self.view.board.choosing, self.view.board.units
        twin = next((e for e in due.candidates if units[e].key == "v"), "") if due else ""
        if key != "v" or not twin or self.awaited:
            super().idle_key(key)
            return
        ways: dict[str, Callable[[], object]] = {
            "view": self._flip,
            "unit": partial(super().idle_key, key),
        }
        choices = [Choice("view", "the players' view", "v"), Choice("unit", units[twin].name, "y")]
        self.ask_choice("Which?", choices, lambda way: self.attempt(ways[way]), "unit")

    def start(self, verb: str) -> None:
        seated = [each.unit for each in self.seats.taken if each.unit.id == self.view.board.active]
        if verb == "auto" and seated and not self._players_on_auto:
            prompt = f"{seated[0].name} has a player. Let it play itself?"
            self._ask_to_play(prompt, partial(self.start, verb))
        else:
            super().start(verb)

    def _play(self, side: str) -> None:
        self.run(Order("auto", arguments={"side": side}, guided=True))

    def _ask_to_play(self, prompt: str, then: Callable[[], object]) -> None:
        def answered(answer: str) -> None:
            if answer == "yes":
                self._players_on_auto = True
                self.attempt(then)

        self.ask_choice(prompt, keyed(["yes", "no"]), answered, "no")

    def _new_unit(self) -> None:
        from tracker.screens.fight.form import FormPage

        self.open_page(FormPage(self, None))

    def _edit_unit(self) -> None:
        from tracker.screens.fight.form import FormPage

        self._ask_unit("Edit whom?", lambda unit: self.open_page(FormPage(self, unit)))

    def _draw_map(self) -> None:
        from tracker.screens.fight.drawing import draw_map

        draw_map(self)

    def _import(self) -> None:
        from tracker.engine.verbs.reinforcements import muster_order
        from tracker.files.importers import Imported
        from tracker.screens.pages.importing import ImportPage

        def add(found: Imported) -> None:
            if found.map_file:
                self.run(f"map load {found.map_file}")
            else:
                self.run(muster_order(found.scenario["units"]))

        self.open_page(ImportPage(self, self.encounter, add))

    def _keep(self) -> None:
        from tracker.exports import to_library

        def named(what: str, default: str, keep: Callable[[str], Path]) -> None:
            self.ask_text(
                f"Save the {what} under what name?",
                default,
                lambda name: self.tell(f"Saved in {keep(name)}.", "good"),
            )

        def template(unit: Unit) -> None:
            named(
                "template",
                stem_of(unit.name).lower(),
                partial(to_library.keep_template, self.encounter, unit),
            )

        def weapon(unit: Unit) -> None:
            default = to_library.weapon_name(self.encounter, unit)
            named("weapon", default, partial(to_library.keep_weapon, self.encounter, unit))

        def party(side: str) -> None:
            named(
                "party",
                self.encounter.fight.party_names.get(side, side),
                partial(to_library.keep_party, self.encounter, side),
            )

        ways = {
            "template": lambda: self._ask_unit("Save whom as a template?", template),
            "party": lambda: self._ask_side("Save which side as a party?", party),
            "weapon": lambda: self._ask_unit("Save whose weapon?", weapon),
        }
        if self.view.board.map:
            keep_map = partial(to_library.keep_map, self.encounter)
            ways["map"] = lambda: named("map", self.encounter.name, keep_map)
        self.ask_choice(
            "Save what in your library?", keyed(ways), lambda what: ways[what](), "party"
        )

    def _export(self) -> None:
        from tracker.exports import FORMS, export, write_export
        from tracker.storage.by_name import slug

        forms = dict(FORMS)
        if self.encounter.campaign:
            forms["whole campaign"] = FORMS["report"]._replace(help="the report of all its fights")

        def where(form: str, side: str | None) -> None:
            whole = form not in FORMS

            def write(name: str) -> None:
                path = typed_path(name).absolute()
                text = export(self.encounter, "report" if whole else form, side, campaign=whole)
                write_export(path, text)
                self.tell(f"Wrote {path}.", "good")

            stem = slug(f"{self.encounter.name} {'campaign' * whole} {side or ''}")
            self.ask_text(
                f"Write it to which file, in {Path.cwd()}?", stem + forms[form].suffix, write
            )

        def whose(form: str) -> None:
            if not forms[form].by_side:
                return where(form, None)
            gm = "\0"  # no side can be called this
            choices = keyed([Choice(gm, "GM"), *self.encounter.fight.viewers])
            return self.ask_choice(
                "Whose version?",
                choices,
                lambda side: where(form, None if side == gm else side),
                gm,
            )

        choices = keyed(Choice(name, detail=form.help) for name, form in forms.items())
        self.ask_choice("Export what?", choices, whose, choices[0].value)

    def _go_on(self) -> None:
        from tracker.screens.fight.going_on import go_on

        go_on(self)

    def _search(self) -> None:
        from tracker.screens.fight.search import SearchPage

        self.open_page(SearchPage(self))

    def _fix(self) -> None:
        from tracker.screens.fight.fixing import RollsPage

        self.open_page(RollsPage(self))

    def _world_rules(self) -> None:
        from tracker.screens.fight.world_rules import WorldRulesPage

        self.open_page(WorldRulesPage(self))

    def _simulate(self) -> None:
        from tracker.screens.fight.simulation import SimulationPage

        self.open_page(SimulationPage(self.encounter))

    def _balance(self) -> None:
        from tracker.screens.fight.balance import ask_and_balance

        ask_and_balance(self, self.players_side)

    def _flip(self, side: str | None = None) -> None:
        from tracker.screens.fight.watch import FlippedPage

        self._viewed_side = side or self._viewed_side
        if self.encounter.fight.listed_sides:
            self.open_page(FlippedPage(self.encounter, self._viewed_side or self.players_side))

    def _choose_view(self) -> None:
        self._ask_side("Whose view?", self._flip)

    def _players(self) -> None:
        from tracker.screens.fight.players_page import open_players

        open_players(self, self.players_side)

    def _help(self) -> None:
        from tracker.screens.pages.help import fight_help

        self.open_page(fight_help(self.encounter.rules, self.actions()))
