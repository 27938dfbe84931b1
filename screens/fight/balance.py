"""Balancing from the app: one question, and Enter applies the answer."""

from functools import partial

from tracker.engine.order import make_order
from tracker.engine.questions import Choice, keyed
from tracker.engine.text import read_int
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.fight.long_run import LongRunPage
from tracker.screens.pages.page import Action

_USUAL = "75"
_THEIR_OWN = "their own"


def ask_and_balance(page: CommandPage, side: str) -> None:
    def chosen(text: str) -> None:
        page.open_page(BalancePage(page, side, _percent(text)))

    page.ask_text(_prompt(side), _USUAL, chosen)


def _prompt(side: str) -> str:
    return f"What chance to win should {side} have, in percent?"


def _percent(text: str) -> int:
    return read_int(text.removesuffix("%"), "The percentage to win", 1, 99)


class BalancePage(LongRunPage):
    verb = "balance"

    def __init__(self, fight_page: CommandPage, side: str, percent: int) -> None:
        super().__init__(fight_page.encounter)
        self._fight_page = fight_page
        self._terms = {"side": side, "win": str(percent), "tactic": _THEIR_OWN}

    def options(self) -> list[str]:
        terms = self._terms.items()
        return [
            f"--{name}={text}" for name, text in terms if (name, text) != ("tactic", _THEIR_OWN)
        ]

    def own_actions(self) -> list[Action]:
        found = "numbers" in self.news and not self.under_way
        return [
            *[Action("enter", "use these numbers", "", self._apply)] * found,
            Action("w", "chance", "", self._ask_chance),
            Action("p", "side", "", self._ask_side),
            Action("t", "foes' tactic", "", self._ask_tactic),
        ]

    def _apply(self) -> None:
        page, order = self._fight_page, make_order("numbers", wanted=self.news["numbers"])
        self.close_page()
        page.attempt(partial(page.run, order))

    def _change(self, name: str, text: str) -> None:
        self._terms[name] = str(_percent(text)) if name == "win" else text
        self.start()

    def _ask_chance(self) -> None:
        terms = self._terms
        self.ask_text(_prompt(terms["side"]), terms["win"], partial(self._change, "win"))

    def _ask_side(self) -> None:
        sides, chosen = keyed(self.encounter.fight.sides), partial(self._change, "side")
        self.ask_choice("Whose chance?", sides, chosen, self._terms["side"])

    def _ask_tactic(self) -> None:
        own = Choice(_THEIR_OWN, detail="each unit's tactic field")
        tactics, chosen = (
            keyed([*self.encounter.rules.tactics, own]),
            partial(self._change, "tactic"),
        )
        self.ask_choice("How does the opposition play?", tactics, chosen, self._terms["tactic"])
