"""Two browsers, one `join` and the GM's app play a fight to its end, across a cut link."""

import re
import socket
import time
from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import TimeoutError as Behind

from tests.faults.fights import TRACKER
from tests.players.phones import gm_of
from tests.terminal.driver import ENTER, ESCAPE, Terminal, eventually
from tracker.encounter.seats import Seats

ON_A_MAP = """
rules: d10
map: |
  . . . . .
   . . # . .
  . . . . .
units:
  - {name: Brand, side: party, op: 20, weapon: 8, at: A1}
  - {name: Wren, side: party, op: 20, weapon: 8, at: A3}
  - {name: Ysolde, side: party, op: 20, weapon: 8, at: B3}
  - {name: Guard, side: foes, op: 14, weapon: 3, at: D3}
  - {name: Chief, side: foes, op: 14, weapon: 3, at: E3}
"""
IN_BROWSERS, IN_TERMINAL = ("Brand", "Wren"), "Ysolde"


class Evening:
    """The test reads the save only to learn whose move it is. All else goes through a screen."""

    def __init__(self, scenario, browse, stack):
        self.fight, self._stack = gm_of(scenario), stack
        self.begun = set()  # the round, who, and what they began or answered
        with socket.create_server(("127.0.0.1", 0)) as free:
            Seats(self.fight).remember_address(*free.getsockname())
        link = self.open_app()
        self.pages = {name: browse(link) for name in IN_BROWSERS}
        for name, page in self.pages.items():
            page.get_by_role("button", name=name).tap()
            self.gm.wait_for(f"Y seats a player as {name}")
            self.gm.press("Y")
            page.get_by_role("heading", name=name).wait_for()
        self.log_in()
        self.gm.wait_for("3 seated")

    def _terminal(self, *arguments):
        return self._stack.enter_context(Terminal([TRACKER, *arguments], size=(100, 30)))

    def open_app(self):
        self.gm = self._terminal("play", "fight")
        self.gm.wait_for("Round")
        self.gm.press("&")
        self.gm.wait_for("this machine")
        self.gm.press(ENTER)
        self.gm.wait_for("stop serving")
        self.gm.wait_for("http://127.0.0.1")
        link = re.search(r"http://\S+", self.gm.text)[0]
        self.gm.press(ESCAPE)
        self.gm.wait_for("Round")
        return link

    def log_in(self):
        self.join = self._terminal("join", "fight", "--as", IN_TERMINAL)
        self.join.wait_for("Round")

    def cut_every_link(self):
        for terminal in self.gm, self.join:
            terminal.process.kill()
        for page in self.pages.values():
            page.get_by_text("Reconnecting").wait_for()
        self.open_app()
        self.log_in()
        self.pages["Wren"].reload()
        self.pages["Brand"].get_by_text("Reconnecting").wait_for(state="hidden")

    @property
    def due(self):
        fight, board = self.fight, self.fight.board()
        if fight.waiting:
            unit = fight.waiting.question.to
        else:
            unit = board.active or (board.choosing and board.choosing.chooser)
        return board.units[unit].name if unit else "" if board.round_over else "Brand"

    def plan(self, name):
        """Wren moves once, if there is a map. Then each attacks once in a turn."""
        fight, board = self.fight.fight, self.fight.board()
        unit = next(each for each in fight.units.values() if each.name == name)
        able = self.fight.rules.commands["attack"].available or (lambda *_: True)
        if board.choosing:
            return "choose"
        if board.map and name == "Wren" and (1, name, "move") not in self.begun:
            return "move"
        fresh = (fight.round, name, "attack") not in self.begun
        return "attack" if fresh and able(fight, unit) else "end"

    def move_on(self):
        """A screen that is a moment behind has its tap refused, and is tried again."""
        fight, name = self.fight, self.due
        question, before = fight.waiting and fight.waiting.question, fight.head.sequence
        seated = name in (*IN_BROWSERS, IN_TERMINAL)
        step, round_ = question or (seated and self.plan(name)), fight.fight.round
        if name in self.pages:
            with suppress(Behind):
                _in_browser(self.pages[name], step)
        elif seated:
            self._in_terminal(step)
        else:
            self.gm.wait_for(lambda text: "waiting for" not in text)
            self.gm.settle(0.05)
            self.gm.press("x")

        def landed():
            while self.gm.receive(0) or self.join.receive(0):
                pass
            fight.refresh()
            return fight.head.sequence > before or (seated and time.monotonic() > patience)

        patience = time.monotonic() + 2
        eventually(landed, f"{name or 'the GM'}:\n{self.gm.text}")
        if fight.head.sequence > before and seated:
            self.begun.add((round_, name, question.key if question else step))

    def _in_terminal(self, step):
        if isinstance(step, str):
            self.join.wait_for("Your move")
            ending = "h" if self.fight.rules.id == "d10" else "n"
            self.join.press({"attack": "a", "choose": ENTER, "end": ending}[step])
            return
        self.join.wait_for(step.told.own[:20])
        if step.roll:
            self.join.press(_face(step.roll) if step.roll.count == 1 else "*")
        else:
            self.join.press(self.join.lines[-3].split()[0])  # the first choice's key


def _face(roll):
    return {10: "6", 20: "19"}.get(roll.sides, str(roll.sides))


def _in_browser(page, step):
    soon = {"timeout": 5_000}

    def press(name, **how):
        page.locator("#controls").get_by_role("button", name=name, **how).first.press(
            "Enter", **soon
        )

    if isinstance(step, str):
        press(re.compile("^" + {"end": "(Hold|End turn)"}.get(step, step.capitalize())))
        return
    page.locator(".wanted .call", has_text=step.told.own).wait_for(**soon)
    if step.pointing:
        page.get_by_role("combobox").select_option(label="A2")
        press("Choose A2")
    elif step.roll and step.roll.count == 1:
        press(_face(step.roll), exact=True)
    else:
        press(None)


@pytest.mark.parametrize("game", ["d10", "fifth"])
def test_a_fight_is_played_to_its_end(game, browse, home):
    with ExitStack() as stack:
        evening, cut = Evening(ON_A_MAP if game == "d10" else "kiln", browse, stack), False
        fight = evening.fight
        if game == "fifth":
            fight.do("set foes hp=12")
        for _ in range(120):
            fight.refresh()
            if fight.board().victor is not None:
                break
            if not cut and fight.waiting and fight.waiting.question.roll and evening.due == "Brand":
                waiting, cut = fight.waiting.order, True
                evening.cut_every_link()
                assert not fight.refresh() and fight.waiting.order == waiting
            evening.move_on()
        assert cut and fight.board().victor == "party"
        for name in *IN_BROWSERS, IN_TERMINAL:
            assert any(each[1:] == (name, "roll") for each in evening.begun)
        for page in evening.pages.values():
            page.get_by_text("no enemy in sight is standing").wait_for()
        evening.join.wait_for("no enemy in sight is standing")
        evening.gm.wait_for("only party can fight on")
        for terminal in evening.join, evening.gm:
            terminal.press("q")
            assert terminal.exit_status() == 0
            assert b"Traceback" not in terminal.output
        assert [each.unit.name for each in Seats(fight).taken] == [*IN_BROWSERS]
    assert list(home.glob("bugs/*")) == []
