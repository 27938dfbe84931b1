"""The bar between questions: whom the fight is waiting for, and the keys worth pressing."""

from tracker.engine.commands import MORE, Command
from tracker.engine.errors import listed
from tracker.engine.text import fold
from tracker.engine.verbs.kit import to_be_armed
from tracker.screens.drawing.spans import Spans, clip, hint, key_lines, paragraph, spread, width_of
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.by_question import known_choice
from tracker.screens.inputs.choosing import choice_lines

_COMMON = ("damage", "undo", "auto", "reinforce", "condition")


def lines(page: CommandPage, width: int, height: int, warning: str = "") -> list[Spans]:
    reminders = " · ".join(page.view.board.reminders)
    news = [f"Reminder: {reminders}"] * bool(reminders)
    if (text := "  ".join([*news, *(f"◆ {e}" for e in page.notices_left_out())])) and height > 2:
        rows = min(2, height - 2)
        above = paragraph(clip(text, (width - 8) * rows), "warn bold", width)[:rows]
        return [*above, *_lines(page, width, height - len(above), warning)]
    return _lines(page, width, height, warning)


def _lines(page: CommandPage, width: int, height: int, warning: str) -> list[Spans]:
    heading, offers = _waiting_for(page, width, max(1, height - 2))
    heading += [(f" · {warning}", "warn bold")] * bool(warning)
    if page.forcing:
        heading = [("GM's ruling: ", "warn bold"), ("which command? Esc if none", "plain bold")]
    commands, fight = page.encounter.rules.commands, page.encounter.fight
    begun = page.encounter.commands_done > 0
    common = [_hint(commands[verb]) for verb in _COMMON if begun or verb != "undo"]
    if (active := fight.units.get(fight.active or "")) and active.conditions:
        common[-1:] = [_hint(commands["clear"]), *common[-1:]]
    opposed = page.view.sides[1:] or fight.former_sides
    if opposed and (victor := page.view.board.victor) is not None and not fight.mustering:
        who = f"only {clip(victor, 20)}" if victor else "nobody"
        heading += [(f" · {who} can fight on", "good bold")]
        common = [hint("G", "next fight"), _hint(commands["undo"]), hint("E", "report")]
        common += [hint("K", "keep party"), hint("Q", "home")]
    elif fight.mustering and page.view.sides[1:]:
        common = [hint("e", "edit a unit"), *_ways_to_add(page)[:2], _hint(commands["undo"])]
        common.insert(3, hint("@", "map and places" if page.view.board.map else "map"))
    elif not page.view.sides[1:] and (fight.mustering or not page.view.units):
        common = [_hint(commands["undo"])] * begun  # the ways to add are offered above
    if fight.mustering and page.encounter.library.section("weapons"):
        armable = to_be_armed(fight, page.encounter.library)
        party = (unit for unit in fight.units.values() if unit.side == fight.players)
        if bare := [unit.name for unit in armable or party if not unit.carried]:
            heading += [(f" · no weapon yet: {clip(listed(bare, most=3), 30)}", "warn bold")]
        common[:0] = [hint(commands["draw"].key, "arm")] * bool(armable)
    common += [hint(":", "command"), hint("?", "help"), hint("q", "quit")]
    if due := page.view.board.choosing:  # their keys mean the units, until one is chosen
        taken = {page.view.board.units[unit].key for unit in due.candidates}
        common = [each for each in common if each[0][0] not in taken]
    if (more := page.left_out()) and width_of(heading) < width // 2:
        heading += [(" · ", "quiet"), *more]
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
        return heading, _offers(page, [*keys, *_own_keys(page, turn=False)], width, height)
    if board.active:
        heading = [("▶ ", "key bold"), *heading]
    keys = [*_own_keys(page, turn=True), *_next(page), *_own_keys(page, turn=False)]
    return heading, _offers(page, keys, width, height)


def _offers(page: CommandPage, keys: list[Spans], width: int, height: int) -> list[Spans]:
    room = width - sum(width_of(each) + 2 for each in keys) - 2
    return key_lines([*keys, *_more(page, room)], width, height)


def _ways_to_add(page: CommandPage) -> list[Spans]:
    ways = [hint("P", "party"), hint("+", "from a template"), hint("A", "new unit")]
    ways += [hint("I", "import"), *([hint("e", "edit")] if page.view.units else [])]
    unused = page.encounter.library.own_house_rules and not page.encounter.fight.house_rules
    return [*ways, hint("@", "map"), hint("o", "house rules (off)" if unused else "world rules")]


def _own_keys(page: CommandPage, turn: bool) -> list[Spans]:
    """The game's own commands, and those for kit, that someone in view could use now."""
    rules = page.encounter.rules
    common = [e for e in rules.commands.values() if e.available and e not in rules.own_commands]
    return [
        _hint(command)
        for command in (*rules.own_commands, *common)
        if len(command.key) == 1 and command.turn == turn and command.verb not in _COMMON
        if page.makes_sense(command)
    ]


def _next(page: CommandPage) -> list[Spans]:
    """Unless one of the game's own does just that."""
    own = page.encounter.rules.own_commands
    needless = any(each.players and each.players.instead_of == "next" for each in own)
    return [] if needless and page.view.board.active else [hint("n", "next")]


def _more(page: CommandPage, room: int) -> list[Spans]:
    """It names those that are possible only now and then, for whoever acts."""
    commands, possible = page.encounter.rules.commands, [e for e in page.more if e.enabled]
    fight = page.encounter.fight
    active = fight.units.get(fight.active or "")
    tests = ((each, commands[fold(each.value)].available) for each in possible)
    timely = ", ".join(str(e) for e, test in tests if test and (not active or test(fight, active)))
    label = clip(f"more: {timely}", room) if timely and room > 15 else "more"
    return [hint(MORE, label)] if possible else []


def _hint(command: Command) -> Spans:
    return hint(command.key, command.label or command.verb)
