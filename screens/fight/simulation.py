"""Simulation from the app, with an estimate that narrows as fights come in."""

from tracker.engine.fields import specs
from tracker.engine.questions import Choice
from tracker.engine.text import read_int
from tracker.screens.fight.long_run import LongRunPage
from tracker.screens.pages.page import Action

_NOTHING = "nothing"


class SimulationPage(LongRunPage):
    verb = "simulate"
    _fights, _vary = 1000, ""

    def options(self) -> list[str]:
        return ["-n", str(self._fights), *(["--vary", self._vary] if self._vary else [])]

    def own_actions(self) -> list[Action]:
        return [
            Action("n", "number of fights", "", self._ask_fights),
            Action("c", "compare", "", self._ask_vary),
        ]

    def _ask_fights(self) -> None:
        def chosen(text: str) -> None:
            self._fights = read_int(text, "The number of fights", 1)
            self.start()

        self.ask_text("How many fights?", str(self._fights), chosen)

    def _ask_vary(self) -> None:
        def chosen(text: str) -> None:
            self._vary = "" if text == _NOTHING else text
            self.start()

        tactics = ",".join(self.encounter.rules.tactics)
        choices = [Choice(f"tactic={tactics}", "tactic", detail=tactics)]
        for spec in specs(type(self.encounter.fight.options)).values():
            if values := ",".join(spec.choices):
                choices.append(Choice(f"{spec.name}={values}", spec.name, detail=values))
        self.ask_choice("Compare what, side by side?", [*choices, Choice(_NOTHING)], chosen)
