"""The app's end of `tracker simulate`. It is here so that it also runs under Wine."""

import asyncio

from tests.faults.fights import noted
from tracker.screens.app import TrackerApp
from tracker.screens.fight.simulation import SimulationPage


async def until(check):
    async with asyncio.timeout(120):
        while not (found := check()):
            await asyncio.sleep(0.05)
    return found


def test_the_app_stops_a_simulation_and_shows_what_was_played():
    page, shown = SimulationPage(noted(0)), [""]
    page._fights = 1_000_000_000
    page.show = lambda lines: shown.append(" ".join(t for line in lines(200) for t, _ in line))

    async def play():
        async with TrackerApp(lambda: page).run_test() as pilot:
            await until(lambda: " of " in shown[-1] and ": 0 of" not in shown[-1])
            assert "confidence intervals" in shown[-1]
            child = page._child
            await pilot.press("s")
            await until(lambda: "Playing" not in shown[-1])
            return child.returncode

    assert asyncio.run(play()) == 130
    assert "security" in shown[-1]
