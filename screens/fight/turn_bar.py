"""The bar between questions: whom the fight is waiting for, and the keys worth pressing."""

from tracker.engine.commands import Command
from tracker.screens.drawing.spans import Spans, clip, hint, key_lines, spread
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.by_question import known_choice
from tracker.screens.inputs.choosing import choice_lines

_COMMON = ("damage", "undo", "auto", "reinforce", "condition")


def lines(page: CommandPage, width: int, height: int) -> list[Spans]:
    if (reminders := page.view.board.reminders) and height > 2:
        reminder = clip(f"Reminder: {' · '.join(reminders)}", width)
        return [[(reminder, "warn bold")], *_lines(page, width, height - 1)]
    return _lines(page, width, height)


def _lines(page: CommandPage, width: int, height: int) -> list[Spans]:
    heading, offers = _waiting_for(page, width, max(1, height - 2))
    if page.forcing:
        heading = [("GM's ruling: ", "warn bold"), ("which command? Esc if none", "plain bold")]
    commands, fight = page.encounter.rules.commands, page.encounter.fight
    common = [_hint(commands[verb]) for verb in _COMMON]
    opposed = page.view.sides[1:] or fight.former_sides
    if opposed and (victor := page.view.board.victor) is not None and not fight.mustering:
        who = f"only {clip(victor, 20)}" if victor else "nobody"
        heading += [(f" · {who} can fight on", "good bold")]
        common = [hint("G", "next fight"), _hint(commands["undo"]), hint("E", "report")]
        common += [hint("K", "keep party"), hint("Q", "home")]
    elif fight.mustering and page.view.sides[1:]:
        common = [hint("e", "edit a unit"), *_ways_to_add(page)[:2], _hint(commands["undo"])]
    common += [hint(":", "command"), hint("?", "help"), hint("q", "quit")]
    if due := page.view.board.choosing:  # their keys mean the units, until one is chosen
        taken = {page.view.board.units[unit].key for unit in due.candidates}
        common = [each for each in common if each[0][0] not in taken]
    if height < 3:
        return [heading, *offers][:height]
    gap: list[Spans] = [[]] * (height - 2 - len(offers))
    return [spread(heading, [], width), *offers, *gap, *key_lines(common, width, 1)]


def _waiting_for(page: CommandPage, width: int, height: int) -> tuple[Spans, list[Spans]]:
    board, fight = page.view.board, page.encounter.fight
    heading: Spans = [(board.whose_turn, "plain bold")]
    if len(page.view.sides) < 2:
        heading = [("Who else is here?" if board.units else "Who is here?", "plain bold")]
        if not board.units or fight.mustering:
            return heading, key_lines(_ways_to_add(page), width, height)
        heading = [(board.whose_turn, "plain bold")]
    if due := board.choosing:
        default = hint("Enter", board.units[due.default].name)
        choices = [known_choice(board, unit) for unit in due.candidates]
        return [*heading, ("   ", "plain"), *default], choice_lines(choices, width, height)
    if board.round_over:
        keys = [hint("n", f"start round {board.round + 1}")]
        return heading, key_lines([*keys, *_own_keys(page, turn=False)], width, height)
    if board.active:
        heading = [("▶ ", "key bold"), *heading]
    keys = [*_own_keys(page, turn=True), hint("n", "next"), *_own_keys(page, turn=False)]
    return heading, key_lines(keys, width, height)


def _ways_to_add(page: CommandPage) -> list[Spans]:
    ways = [hint("P", "party"), hint("+", "from a template"), hint("A", "new unit")]
    ways += [hint("I", "import"), *([hint("e", "edit")] if page.view.units else [])]
    return [*ways, hint("@", "map"), hint("o", "world rules")]


def _own_keys(page: CommandPage, turn: bool) -> list[Spans]:
    """The game's own commands, and those for kit, that someone in view could use now."""
    fight = page.encounter.fight
    rules = page.encounter.rules
    common = [e for e in rules.commands.values() if e.available and e not in rules.own_commands]
    in_view = [fight.units[each] for each in page.units_in_view if each in fight.units]
    acting = [fight.units[fight.active]] if fight.active else in_view
    return [
        _hint(command)
        for command in (*rules.own_commands, *common)
        if command.key
        and command.turn == turn
        and command.verb not in (*_COMMON, "heal", "next", "round")
        for units in [acting if turn or command in common else in_view]
        if command.available is None or any(command.available(fight, unit) for unit in units)
    ]


def _hint(command: Command) -> Spans:
    return hint(command.key, command.label or command.verb)
