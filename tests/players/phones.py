"""Players without a browser: each knows only the page that it would be sent."""

import json

from tests.support import saved
from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.engine.naming import find_unit
from tracker.files.shipped import find_sample
from tracker.players.taps import Declined, Tap, carry_out
from tracker.storage.save import Save
from tracker.web.room import Room

DUEL = {
    "rules": "d10",
    "units": [
        {"name": "Ana", "side": "crew", "op": 3, "weapon": 5},
        {"name": "Bo", "side": "crew", "op": 2, "weapon": 5},
        {"name": "Guard", "side": "guards", "op": 4, "weapon": 5},
    ],
}


def gm_of(scenario, name="fight"):
    """From a sample's name or a scenario."""
    if isinstance(scenario, str) and "\n" not in scenario:
        scenario = find_sample(scenario).path.read_text()
    return saved(scenario, name, interactive=True)


class Phone:
    def __init__(self, gm, *names, side=None):
        units = [find_unit(gm.fight, name) for name in names]
        self.side, self.player = side or units[0].side, " ".join(names) or "watcher"
        self.room = Room(Encounter(Save(gm.save.folder), interactive=True))
        for unit in units:
            Seats(gm).ask_for(self.player, unit)
            Seats(gm).accept(Seats(gm).requests[0])

    @property
    def sent(self):
        self.room.look()
        return self.room.page(self.side, self.player)

    @property
    def page(self):
        return json.loads(self.sent)

    @property
    def seat(self):
        return self.page["seat"]

    @property
    def waiting(self):
        return self.page["fight"]["waiting"]

    @property
    def verbs(self):
        return [each["verb"] for each in self.seat["offers"]]

    @property
    def choices(self):
        return {each["label"]: each["value"] for each in self.seat["question"]["choices"]}

    @property
    def dials(self):
        return {each["label"]: each["key"] for each in self.seat["question"]["dials"]}

    def tap(self, does, value="", unit="", stamp=None):
        """Why it was declined, or None."""
        tap = Tap(does, stamp or self.seat["stamp"], value, unit)
        try:
            return carry_out(self.room.encounter, self.side, self.player, tap)
        except Declined as declined:
            return str(declined)

    def begin(self, verb):
        return self.tap("begin", verb, self.seat["units"][0]["key"])

    def play(self, verb, *answers):
        """Each answer is a choice's label, a dial's, or else itself."""
        assert not verb or self.begin(verb) is None
        for each in answers:
            does = "dial" if each in self.dials else "answer"
            assert self.tap(does, (self.choices | self.dials).get(each, each)) is None
        return self


def any_tap(chance, page):
    """Something that the page would let a player do about its question."""
    question, fight = page["seat"]["question"], page["fight"]
    if question["dials"] and chance.random() < 0.3:
        return "dial", chance.choice(question["dials"])["key"]
    if question["kind"] == "roll":
        roll = fight["waiting"]["roll"]
        faces = [str(chance.randint(1, roll["sides"])) for _ in range(roll["count"])]
        return "answer", chance.choice(["*", " ".join(faces)])
    if question["reach"]:
        names = [
            fight["map"]["columns"][x] + fight["map"]["rows"][y]
            for y, row in enumerate(question["reach"])
            for x, mark in enumerate(row)
            if mark == "1"
        ]
        return ("answer", chance.choice(names)) if names else ("cancel", "")
    if question["choices"]:
        return "answer", chance.choice(question["choices"])["value"]
    return "answer", question["default"] or "1"
