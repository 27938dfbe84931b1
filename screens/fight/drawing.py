"""The map editor's place on the GM's page."""

from functools import partial

from tracker.engine.errors import Malformed
from tracker.engine.questions import Choice, Question
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.command_line import CommandLine
from tracker.screens.inputs.map_editor import ASKING, NAMING, MapEditor
from tracker.screens.inputs.text import PathInput

_FITS_80_BY_24 = "18 7"


def draw_map(page: CommandPage) -> None:
    if "map" not in page.encounter.rules.commands:
        raise Malformed(f"{page.encounter.rules.title} has no maps.")
    if ground := page.view.board.map:
        start = (
            (0, 0)
            if page.encounter.fight.mustering
            else ground.places.get(page.view.selected or "")
        )
        _edit(page, MapEditor(page.view.board, start or (0, 0)))
        return

    def begin(answer: str) -> None:
        sized = answer[:1].isdigit() and "." not in answer
        page.run(f"map {'new' if sized else 'load'} {answer}")
        _edit(page, MapEditor(page.view.board, (0, 0)))

    kept = [Choice(name) for name in page.encounter.library.section("maps")]
    prompt = "A new map of how many columns and rows? Or name one of yours, or a file."
    page.ask(Question("", prompt, "text", choices=kept, default=_FITS_80_BY_24), begin)


def _edit(page: CommandPage, editor: MapEditor) -> None:
    editor.follow(page.view.board)
    page.ask(editor, partial(_run, page, editor))


def _run(page: CommandPage, editor: MapEditor, line: str) -> None:
    def finish(rest: str) -> None:
        _run(page, editor, (line + rest).strip())

    if line == ASKING["s"]:
        size = f"{editor.ground.columns} {editor.ground.rows}"
        page.ask_text("How many columns and rows?", size, finish)
    elif line.startswith(NAMING) and line.endswith(" "):
        prompt = "The room's name, or none? The players read it once they have seen that square."
        page.ask_text(prompt, editor.ground.rooms.get(editor.cursor), finish)
    elif line == ASKING[":"]:
        page.ask(CommandLine(page.encounter.table(), page.history, ""), partial(_run, page, editor))
    elif line == ASKING["l"]:
        page.ask(PathInput("Load which map? Name one of yours, or a file."), finish)
    else:
        if line:
            page.run(line)
        if line == "chart":  # nothing on the GM's own map shows it
            page.tell(next(page.encounter.log()).event.text)
        if page.view.board.map and not page.encounter.waiting:
            _edit(page, editor)
