"""The GM's page about the players: a side's link and its QR code, and who is seated."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import zip_longest

import segno
from textual.widget import Widget

from tracker.engine.questions import Choice, keyed
from tracker.screens.drawing.spans import Spans, padded, paragraph
from tracker.screens.fight.board import POLL_SECONDS
from tracker.screens.fight.host_page import HostPage
from tracker.screens.pages.page import Action, Page
from tracker.screens.panes.simple import TextPane
from tracker.web import addresses

_NOWHERE = "none"
_GUTTER = 2


def open_players(host: HostPage, side: str) -> None:
    """Nothing listens until the GM has said where."""

    def start(address: str) -> None:
        if address != _NOWHERE:
            host.serve(address)
        host.open_page(PlayersPage(host, side))

    if host.server:
        host.open_page(PlayersPage(host, side))
    else:
        _ask_where(host, host, start)


def _ask_where(page: Page, host: HostPage, then: Callable[[str], object]) -> None:
    choices = [Choice(addresses.LOOPBACK, "this machine", "m")]
    for index, (address, adapter) in enumerate(addresses.on_the_network().items()):
        label = address if index else "local network"
        choices += [
            Choice(
                address,
                label,
                str(index) if index else "n",
                adapter if index else f"{address}, unencrypted",
            )
        ] * (index < 10)
    choices += [Choice(_NOWHERE, "only seats", "s")] * (page is host)
    last = host.seats.seating.host
    default = last if any(each.value == last for each in choices) else addresses.LOOPBACK
    page.ask_choice("Serve the players' pages to where?", choices, then, default)


class PlayersPage(Page):
    idle_height = 2

    def __init__(self, host: HostPage, side: str) -> None:
        super().__init__()
        self._host, self._side, self._link = host, side, ""
        self._pane = TextPane(self._lines)
        self._make_link()

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.request_redraw)

    def _make_link(self) -> None:
        server = self._host.server
        self._link = server.link(self._side) if server else ""
        self._host.follow()

    def actions(self) -> Sequence[Action]:
        host = self._host
        consulting = "stop consulting me" if host.seats.seating.consulted else "consult me"
        keys: list[tuple[str, str, Callable[[], object], object]] = [
            ("escape", "back", self.close_page, True),
            ("Y", "accept", host.accept, host.seats.requests),
            ("t", "take back", self._take_back, host.seats.requests or host.seats.taken),
            ("s", "side", self._choose_side, host.server),
            ("c", consulting, self._consult, True),
            ("r", "use my numbers", self._renumber, not host.encounter.fight.same_numbers),
            ("L", "new links", self._change_links, True),
            ("x", "stop serving", self._stop, host.server),
            ("&", "serve", partial(_ask_where, self, host, self._start), not host.server),
        ]
        return [Action(key, name, "", run) for key, name, run, shown in keys if shown]

    def idle_key(self, key: str) -> None:
        super().idle_key("escape" if key in ("backspace", "q") else key)

    def _start(self, address: str) -> None:
        self._host.serve(address)
        self._make_link()

    def _stop(self) -> None:
        self._host.stop_serving()
        self._make_link()

    def _choose_side(self) -> None:
        def show(side: str) -> None:
            self._side = side
            self._make_link()

        sides = self._host.encounter.fight.viewers
        self.ask_choice("Whose link? It shows all that the side knows.", keyed(sides), show)

    def _take_back(self) -> None:
        seats = self._host.seats
        held = [*seats.requests, *seats.taken]
        choices = [
            Choice(str(n), unit.name, detail="" if claim.accepted else "asked for")
            for n, (claim, unit) in enumerate(held)
        ]
        self.ask_choice(
            "Take back whose seat?", keyed(choices), lambda n: seats.take_back(held[int(n)])
        )

    def _consult(self) -> None:
        self._host.seats.consult(not self._host.seats.seating.consulted)

    def _renumber(self) -> None:
        self._host.run("renumber")
        self.tell("The players now number namesakes as you do. A gap may tell of one unseen.")

    def _change_links(self) -> None:
        def change(answer: str) -> None:
            if answer == "yes":
                self._host.seats.change_links()
                self._make_link()

        prompt = "Stop every link? Seated players keep their seats, once they open the new one."
        self.ask_choice(prompt, keyed(["yes", "no"]), change, "no")

    # Drawing

    def body(self) -> Iterable[Widget]:
        yield self._pane

    def title_line(self, width: int) -> Spans:
        return [("Players", "heading bold"), (f" · {self._side}", "plain")]

    def _lines(self, width: int, height: int) -> list[Spans]:
        if not self._link:
            return [
                *paragraph("The pages are not being served.", "quiet", width),
                [],
                *self._seats(width),
            ]
        link, code = paragraph(self._link, "info bold", width), _qr_code(self._link)
        room = width - len(code[0]) - _GUTTER
        if room < 20 or height < len(code) + len(link):
            return [
                *link,
                *paragraph("A larger window shows its QR code.", "quiet", width),
                [],
                *self._seats(width),
            ]
        beside = [*self._advice(room), [], *self._seats(room)]
        left = ([(line, "paper")] for line in code)
        rows = zip_longest(left, beside, fillvalue=Spans())
        return [*link, *([*padded(one, width - room), *other] for one, other in rows)]

    def _advice(self, width: int) -> list[Spans]:
        server = self._host.server
        text = "Anyone on this network can read what the pages carry, the link included."
        if server and server.host == addresses.LOOPBACK:
            text = "The link works only on this machine, or through an SSH tunnel to it."
        if server and server.moved:
            text += " The last port was taken, so the players need this new link."
        return paragraph(text, "warn", width)

    def _seats(self, width: int) -> list[Spans]:
        seats, awaited = self._host.seats, self._host.awaited
        lines: list[Spans] = [
            [(unit.name, "plain bold"), ("  is asked for", "warn bold")]
            for _, unit in seats.requests
        ]
        for claim, unit in seats.taken:
            where = "in a terminal" if claim.terminal else "in a browser"
            lines.append([(unit.name, "plain bold"), (f"  {where}", "good")])
            lines[-1] += [(", to answer", "info")] if awaited and awaited.id == unit.id else []
        lines = lines or paragraph("A player opens the link and taps a character.", "quiet", width)
        how = "ask you" if seats.seating.consulted else "take their defaults and roll by themselves"
        standing = paragraph(f"In a player's command, your units {how}.", "quiet", width)
        return [[("Seats", "heading bold")], *lines, [], *standing]


@lru_cache(maxsize=2)
def _qr_code(link: str) -> list[str]:
    """Two rows of modules to a line, which makes them square."""
    rows = [list(map(bool, row)) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    return ["".join(" ▀▄█"[a + 2 * b] for a, b in zip(*pair, strict=True)) for pair in pairs]
