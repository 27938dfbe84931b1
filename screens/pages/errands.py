"""What the GM does from a fight that is not a command of the fight's.

Pages are imported as they are opened, to keep the first paint quick.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.engine.errors import Malformed
from tracker.engine.naming import find_unit, stem_of
from tracker.engine.order import make_order
from tracker.engine.questions import Choice, Question, keyed
from tracker.engine.state import Unit
from tracker.screens.entries.making import entry_for, figure_choice
from tracker.screens.entries.path import typed_path
from tracker.screens.pages.page import KEY_NAMES, Action

if TYPE_CHECKING:
    from collections.abc import Callable

    from tracker.screens.pages.fight import FightPage


def actions(page: "FightPage") -> list[Action]:
    table: list[tuple[str, str, str, Callable[[FightPage], object]]] = [
        (
            ":",
            "command",
            "Type a command, with completion and history.",
            lambda p: p.open_command_line(),
        ),
        ("ctrl+p", "palette", "Find any command by a word of its name or help.", _palette),
        ("!", "overrule", "Force the command just refused, or else the next one.", _force),
        ("X", "auto-side", "Let a whole side play until someone else must act.", _auto_side),
        ("A", "new-unit", "Create a unit in a form.", _new_unit),
        ("e", "edit", "Edit a unit in a form.", _edit_unit),
        ("I", "import", "Import characters from a file or a paste.", _import),
        ("K", "keep", "Save a template, a weapon or a party in your library.", _keep),
        ("E", "export", "Write a report, the roster or the whole encounter to a file.", _export),
        ("/", "search", "Search the log, and go back to any line of it.", _search),
        ("o", "world-rules", "List and change the world rules.", _world_rules),
        ("S", "simulate", "Play the fight out many times from here.", _simulate),
        ("v", "view", "Flip to the players' view, and back.", _flip),
        ("V", "view-side", "Choose whose view v shows.", _choose_view),
        ("T", "theme", "Change the colours.", lambda p: p.choose_theme()),
        ("?", "help", "Keys, commands, and these rules in brief.", _help),
        ("Q", "home", "Go to the home screen. The fight is saved.", _home),
        (
            "q",
            "quit",
            "Leave. The fight is saved, even in mid-question.",
            lambda p: p.tracker.leave(),
        ),
    ]
    return [Action(key, name, help, partial(run, page)) for key, name, help, run in table]


def _palette(page: "FightPage") -> None:
    def choice(name: str, key: str, help: str) -> Choice:
        return Choice(name, f"{name} ({KEY_NAMES.get(key, key)})" if key else "", detail=help)

    commands = {each.verb: each for each in page.encounter.rules.commands.values()}
    own = {action.name: action for action in page.actions() if action.name not in commands}
    choices = [choice(verb, each.key, each.help) for verb, each in commands.items()]
    choices += [choice(name, each.key, each.help) for name, each in own.items()]

    def run(name: str) -> None:
        if name in own:
            own[name].run()
        elif commands[name].takes_fields:
            page.open_command_line(f"{name} ")
        else:
            page.start(name)

    page.ask_choice("Which command?", choices, lambda name: page.attempt(partial(run, name)))


def _force(page: "FightPage") -> None:
    page.forcing = not page.forcing


def _ask_side(
    page: "FightPage", prompt: str, then: "Callable[[str], object]", default: str | None = None
) -> None:
    sides = page.encounter.fight.sides
    if not sides:
        raise Malformed("There is nobody here yet.")
    page.ask_choice(prompt, keyed(sides), then, default or page.players_side)


def _ask_unit(page: "FightPage", prompt: str, then: "Callable[[Unit], object]") -> None:
    board = page.view.board
    if not board.figures:
        raise Malformed("There is nobody here yet.")
    choices = [figure_choice(board, unit) for unit in page.view.units]
    question = Question("", prompt, "unit", choices=choices, default=f"#{page.view.selected}")
    page.ask(entry_for(question, board), lambda text: then(find_unit(page.encounter.fight, text)))


def _auto_side(page: "FightPage") -> None:
    """The side that is due; a side is asked for only when nobody is."""
    if page.view.board.round_over:
        page.start("auto")
    elif due := page.view.due:
        page.run(make_order("auto", side=page.view.board.figures[due].side))
    else:
        _ask_side(
            page,
            "Which side plays itself?",
            lambda side: page.run(make_order("auto", side=side)),
            page.encounter.fight.opposition,
        )


def _new_unit(page: "FightPage") -> None:
    from tracker.screens.pages.form import FormPage

    page.open_page(FormPage(page, None))


def _edit_unit(page: "FightPage") -> None:
    from tracker.screens.pages.form import FormPage

    _ask_unit(page, "Edit whom?", lambda unit: page.open_page(FormPage(page, unit)))


def _import(page: "FightPage") -> None:
    from tracker.engine.verbs.reinforcements import muster_order
    from tracker.screens.pages.importing import ImportPage

    page.open_page(
        ImportPage(page.encounter, lambda found: page.run(muster_order(found.scenario["units"])))
    )


def _keep(page: "FightPage") -> None:
    from tracker.files import keeping

    def named(what: str, default: str, keep: "Callable[[str], Path]") -> None:
        page.ask_text(
            f"Save the {what} under what name?",
            default,
            lambda name: page.tell(f"Saved in {keep(name)}.", "good"),
        )

    def template(unit: Unit) -> None:
        named(
            "template",
            stem_of(unit.name).lower(),
            partial(keeping.keep_template, page.encounter, unit),
        )

    def weapon(unit: Unit) -> None:
        default = keeping.weapon_name(page.encounter, unit)
        named("weapon", default, partial(keeping.keep_weapon, page.encounter, unit))

    def party(side: str) -> None:
        named("party", side, partial(keeping.keep_party, page.encounter, side))

    ways = {
        "template": lambda: _ask_unit(page, "Save whom as a template?", template),
        "party": lambda: _ask_side(page, "Save which side as a party?", party),
        "weapon": lambda: _ask_unit(page, "Save whose weapon?", weapon),
    }
    page.ask_choice("Save what in your library?", keyed(ways), lambda what: ways[what](), "party")


def _export(page: "FightPage") -> None:
    from tracker.files.exports import FORMS, export, write_export
    from tracker.storage.shelf import slug

    def where(form: str, side: str | None) -> None:
        def write(name: str) -> None:
            path = typed_path(name).absolute()
            write_export(path, export(page.encounter, form, side))
            page.tell(f"Wrote {path}.", "good")

        stem = slug(f"{page.encounter.name} {side or ''}")
        page.ask_text(f"Write it to which file, in {Path.cwd()}?", stem + FORMS[form].suffix, write)

    def whose(form: str) -> None:
        if not FORMS[form].by_side:
            return where(form, None)
        gm = "\0"  # no side can be called this
        choices = keyed([Choice(gm, "GM"), *page.encounter.fight.sides])
        return page.ask_choice(
            "Whose version?", choices, lambda side: where(form, None if side == gm else side), gm
        )

    forms = keyed(Choice(name, detail=form.help) for name, form in FORMS.items())
    page.ask_choice("Export what?", forms, whose, forms[0].value)


def _search(page: "FightPage") -> None:
    from tracker.screens.pages.search import SearchPage

    page.open_page(SearchPage(page))


def _world_rules(page: "FightPage") -> None:
    from tracker.screens.pages.world_rules import WorldRulesPage

    page.open_page(WorldRulesPage(page))


def _simulate(page: "FightPage") -> None:
    from tracker.screens.pages.simulation import SimulationPage

    page.open_page(SimulationPage(page.encounter))


def _flip(page: "FightPage", side: str | None = None) -> None:
    from tracker.screens.pages.watch import FlippedPage

    page.chosen_side = side or page.chosen_side
    if page.encounter.fight.sides:
        page.open_page(FlippedPage(page.encounter, page.players_side))


def _choose_view(page: "FightPage") -> None:
    _ask_side(page, "Whose view?", partial(_flip, page))


def _help(page: "FightPage") -> None:
    from tracker.screens.pages.help import fight_help

    page.open_page(fight_help(page.encounter.rules, page.actions()))


def _home(page: "FightPage") -> None:
    from tracker.screens.pages.home import HomePage

    if len(page.app.screen_stack) > 1:
        page.close_page()
    else:
        page.open_page(HomePage())
