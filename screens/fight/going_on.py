"""The next fight: two questions, and the party is on a new field."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tracker.encounter import Encounter
from tracker.encounter.next_fight import Battlefield, next_fight, rolled_for_the_party, title_of
from tracker.engine import limits
from tracker.engine.bookkeeping.clock import read_span
from tracker.engine.errors import Malformed, Refusal, listed, quoted
from tracker.engine.order import make_order
from tracker.engine.questions import Choice, Question, reference
from tracker.engine.verbs.respite import RESTS
from tracker.files.reading import typed_path
from tracker.files.shipped import samples
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.text import PathInput
from tracker.storage.campaigns import grouped

_FILE = "file"
_NO_REST = Choice("no", "no rest", "x")


def go_on(page: CommandPage) -> None:
    earlier, saves = page.encounter, page.encounter.saves
    fields: dict[str, tuple[str, Callable[[], Battlefield]]] = {}
    choices: list[Choice] = []

    def offer(title: str, label: str, detail: str, field: Callable[[], Battlefield]) -> None:
        fields[str(len(choices))] = title, field
        choices.append(Choice(str(len(choices)), label, detail=detail))

    for first, *later in grouped(saves.listings()):
        unplayed = first.round == 1 and not (later or first.campaign or first.id == earlier.head.id)
        prepared = partial(_prepared, earlier, first.name)
        if unplayed and first.rules == earlier.rules.id and not _is_begun(prepared):
            offer(first.name, first.name, f"Prepared: {listed(first.units, most=6)}", prepared)
    offer("", "An empty field", "Add the opposition there.", lambda: None)
    if page.view.board.map:
        offer("", "This map again", "The party is where it stands.", lambda: "same map")
    for sample in samples():
        if sample.rules == earlier.rules.id:
            offer(
                sample.name, sample.name, f"Sample: {sample.about}", partial(lambda it: it, sample)
            )

    choices.append(Choice(_FILE, "A scenario file", detail="You are asked for its name."))

    def from_file(text: str) -> None:
        if not (path := typed_path(text)).is_file():
            raise Malformed(f"There is no file {quoted(text)}.")
        ask_rest(partial(_begin, page, title_of(path), lambda: path))

    def chose(chosen: str) -> None:
        if chosen == _FILE:
            page.ask(PathInput("Which scenario?"), from_file)
        else:
            ask_rest(partial(_begin, page, *fields[chosen]))

    def ask_rest(begin: Callable[[str], None]) -> None:
        def answered(rest: str) -> None:
            if rest == "span":
                page.ask(Question("", "For how long? (30m, 8h, 3d)", "text"), begin)
            else:
                begin(rest)

        page.ask_choice("Does the party rest first?", [*RESTS, _NO_REST], answered, "breather")

    live = listed(map(str, page.view.board.notices), most=2)
    warning = f"This one still has {live}. " * bool(live)
    page.ask_choice(f"{warning}The next fight is where?", choices, chose)


def _prepared(earlier: Encounter, name: str) -> Encounter:
    return Encounter(earlier.saves.find(name), read_only=True)


def _is_begun(prepared: Callable[[], Encounter]) -> bool:
    """One that cannot be opened is offered, so that choosing it says why."""
    with suppress(Refusal):
        return any(slot.state == "done" for slot in prepared().board().order)
    return False


def _begin(page: CommandPage, title: str, field: Callable[[], Battlefield], rest: str) -> None:
    """The rest is the new fight's first command, so that it can be undone."""
    earlier = page.encounter
    if timed := rest not in ("no", "breather", "full"):
        read_span(rest)  # a slip is refused while the question is still there
    earlier.refresh()
    number = earlier.campaign.number + 1 if earlier.campaign else 2
    if earlier.saves.has(title := title or f"Fight {number}"):
        stem = earlier.name if title == f"Fight {number}" else title
        stem = re.sub(", fight [0-9]+$", "", stem)[: limits.NAME - 20]
        title = earlier.saves.free_name(f"{stem}, fight {number}")
    save = next_fight(earlier, field(), title).save
    page.turn_to(later := Encounter(save, interactive=True))
    party = [reference(u) for u in later.fight.everyone.values() if u.side == later.fight.party]
    if party and rest != "no":
        order = make_order("rest", units=",".join(party), for_=rest * timed, full=rest == "full")
        page.attempt(partial(page.run, order))
    if rolled_for_the_party(later.fight) and not page.message:
        page.tell("The party's initiative has been rolled. j takes their own dice instead.")
