"""The fight as one viewer sees it: the GM, or a side.

A side's board is built up from what the rule set says that side knows. Rows are made only when
asked for, so a pane that shows twelve units costs the same in a fight of two hundred.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from tracker.engine.bookkeeping.clock import span_in_words
from tracker.engine.bookkeeping.conditions import describe
from tracker.engine.bookkeeping.kit import in_hand
from tracker.engine.errors import listed
from tracker.engine.meanings import (
    Badge,
    Cell,
    Choosing,
    Fate,
    Line,
    Map,
    Place,
    Row,
    Section,
    Slot,
    Token,
)
from tracker.engine.naming import stem_of
from tracker.engine.roster.names import choose_key, in_public
from tracker.engine.ruleset import LastKnown, Rules
from tracker.engine.state import AnyFight, Condition, Unit
from tracker.engine.table.logbook import DEALT, DEALT_UNSEEN
from tracker.engine.text import fold
from tracker.engine.views import kit

T = TypeVar("T")


class KnownUnit(NamedTuple):
    """Who a unit is, without anything that a side may not know."""

    id: str
    key: str
    name: str
    side: str


class Board:
    def __init__(
        self, rules: Rules, fight: AnyFight, side: str | None = None, midway: AnyFight | None = None
    ) -> None:
        """`midway` is the fight as a half-entered command has it: only for rows, sheets and map."""
        self._midway = midway and Board(rules, midway, side)
        self._rules, self._fight = rules, fight
        self._everyone: dict[str, Unit] = fight.everyone
        self._rows: dict[str, Row] = {}
        self._informed = side is None or side in fight.viewers
        self._memories = {} if side is None else fight.memories.get(side, {})
        self._public = str if side is None else in_public(side, fight)
        self.side = side
        self.name = fight.name
        self.round = fight.round
        self.clock = fight.clock
        self.reminders = fight.reminding if side is None else []
        self.title = rules.title
        self.pane_titles = rules.pane_titles

    @cached_property
    def units(self) -> dict[str, KnownUnit]:
        fight, side = self._fight, self.side
        if side is None:
            return {u.id: KnownUnit(u.id, u.key, u.name, u.side) for u in self._everyone.values()}
        found = {
            unit.id: (self._public(unit.name), unit.side)
            for unit in self._everyone.values()
            if self._informed and (unit.away in ("", "fled") or unit.side == side)
            if self._rules.knows_of(fight, side, unit)
        }
        found |= {key: (each.name, each.side) for key, each in self._memories.items()}
        listed = sorted(found, key=lambda each: int(each[1:]))
        late = {unit_id: turn for turn, unit_id in enumerate(fight.met_late, 1)}
        keys, taken = {}, set[str]()
        # The GM's keys would betray the units that took the missing ones.
        for unit_id in sorted(listed, key=lambda e: -1 if found[e][1] == side else late.get(e, 0)):
            keys[unit_id] = choose_key(found[unit_id][0], taken)
            taken.add(keys[unit_id])
        return {unit_id: KnownUnit(unit_id, keys[unit_id], *found[unit_id]) for unit_id in listed}

    @cached_property
    def order(self) -> Sequence[Slot]:
        slots = self._rules.order(self._fight, self.side)
        if self.side is None:
            return slots
        seen = [slot for slot in slots if self.sees(slot.unit)]
        unseen_turn = self._fight.active and not self.sees(self._fight.active)
        if unseen_turn and not any(slot.state == "active" for slot in seen):
            # A missing marker would show that somebody unseen is acting, so it moves on early.
            # It does not go round to the top while the order is still being chosen.
            passed = takewhile(lambda slot: slot.state != "active", slots)
            choosing = any(slot.state == "waiting" and not slot.placed for slot in seen)
            start = sum(self.sees(slot.unit) for slot in passed) if choosing else 0
            for index, slot in enumerate(seen[start:], start):
                if slot.state == "waiting" and slot.placed:
                    seen[index] = slot._replace(state="active")
                    break
        return seen

    @cached_property
    def active(self) -> str | None:
        if self.side is None:
            return self._fight.active
        return next((slot.unit for slot in self.order if slot.state == "active"), None)

    @property
    def round_over(self) -> bool:
        """For a side, also when only units that it cannot see are left to act."""
        if self._fight.round_over or self.side is None or self._fight.active is None:
            return self._fight.round_over
        return not any(slot.state in ("active", "waiting") for slot in self.order)

    @cached_property
    def choosing(self) -> Choosing | None:
        due = self._rules.choosing(self._fight)
        if due is None or self.side is None:
            return due
        if not self.sees(due.chooser):
            return None
        return Choosing(due.chooser, f"{self.units[due.chooser].name} chooses", due.verb, (), "")

    @property
    def whose_turn(self) -> str:
        if self.active:
            return f"{self.units[self.active].name}'s turn"
        if self.choosing:
            return self.choosing.prompt
        if self.round_over:
            return f"Round {self.round} is over"
        unseen = (
            self.side is not None and self.units and not self._rules.anyone_may_act(self._fight)
        )
        return "Waiting for the GM" if unseen else "Anyone may act"

    @cached_property
    def situation(self) -> Sequence[str]:
        clock = [f"clock {span_in_words(self.clock)}"] if self.clock else []
        return [*self._rules.situation(self._fight, self.side), *clock]

    @cached_property
    def notices(self) -> Sequence[Badge]:
        return self._reworded(self._rules.notices(self._fight, self.side) if self._informed else ())

    @cached_property
    def map(self) -> Map | None:
        midway = self._midway
        if midway and self.side is None and midway._everyone.keys() == self._everyone.keys():
            return midway.map
        ground = self._rules.map(self._fight, self.side)
        marks = {key: each.place for key, each in self._memories.items() if each.place}
        return _marked(ground, marks) if ground and marks else ground

    def standing(self, unit_id: str) -> bool:
        """A unit out of sight is taken to be as it was last seen."""
        return not self.fate(unit_id)

    def fate(self, unit_id: str) -> Fate:
        if not self.sees(unit_id):
            return "" if unit_id in self._memories else self._last_known(unit_id).fate
        unit = self._everyone[unit_id]
        fate = self._rules.fate(self._fight, unit)
        return fate or ("benched" if unit.benched else "fled" if unit.fled else "")

    @cached_property
    def victor(self) -> str | None:
        """As the rule set would say of the units that this viewer knows of."""
        if any(self.standing(key) for key in self.units if not self.sees(key)):
            return None
        known = {
            k: unit for k, unit in self._fight.units.items() if k in self.units and self.sees(k)
        }
        victor = self._rules.victor(structs.replace(self._fight, units=known))
        beaten = (unit for unit in known.values() if victor is not None and unit.side != victor)
        return None if any(self._rules.may_rise(self._fight, each) for each in beaten) else victor

    def tally(self, unit_id: str) -> dict[str, int]:
        """What it has dealt, taken and spent, if that is this viewer's to know."""
        if self.side not in (None, self.units[unit_id].side) or not self.sees(unit_id):
            return {}
        tally = dict(self._everyone[unit_id].tally)
        if (unseen := tally.pop(DEALT_UNSEEN, 0)) and self.side is None:
            tally[DEALT] = tally.get(DEALT, 0) + unseen
        return tally

    def row(self, unit_id: str) -> Row:
        if unit_id in self._memories:
            return Row(badges=self._memories[unit_id].signs)
        if unit_id not in self._rows:
            latest = self._so_far(unit_id, Board.row)
            self._rows[unit_id] = latest or self._make_row(self._everyone[unit_id])
        return self._rows[unit_id]

    def _so_far(self, unit_id: str, part: "Callable[[Board, str], T]") -> T | None:
        """What a side knows is settled as a command ends. Until then it follows only its own
        units, and nothing that names one whom it has yet to meet."""
        midway = self._midway
        if not (midway and unit_id in midway._everyone):
            return None
        if self.side is None:
            return part(midway, unit_id)
        if self._everyone[unit_id].side != self.side or not midway.sees(unit_id):
            return None
        text = str(found := part(midway, unit_id))
        unmet = (each.name for key, each in midway.units.items() if key not in self.units)
        return None if any(name in text for name in unmet) else found

    def _make_row(self, unit: Unit) -> Row:
        if self.side is None or self._is_open(unit):
            row = self._rules.row(self._fight, unit, self.side)
            row = row._replace(pools=[*row.pools, *kit.pools(unit)])
        elif self.sees(unit.id):
            row = Row(badges=self._rules.signs(self._fight, unit, self.side))
        else:
            row = Row(badges=self._last_known(unit.id).signs)
        badges = self._reworded(row.badges)
        if unit.away in ("fled", "benched") and self.sees(unit.id):
            badges.insert(0, Badge(unit.away, "warn"))
        if self.side is None:
            badges += (
                Badge(c.name, "warn", describe(self._fight, c), c.secret) for c in unit.conditions
            )
            badges += [Badge("hidden", "warn")] if unit.hidden else []
            theirs = self.other_number(unit.id) or (unit.alias and f"known as {unit.alias}")
            number = theirs.rpartition(" ")[2]  # which must not be what a narrow pane cuts off
            theirs = (
                f"their no. {number}" if self.other_number(unit.id) and number.isdigit() else theirs
            )
            badges += [Badge("", "quiet", theirs)] if theirs else []
        elif self.sees(unit.id):
            told = (each for each in unit.conditions if not each.secret)
            own = unit.side == self.side
            badges += [Badge(c.name, "warn", self._terms(c) if own else c.name) for c in told]
        return row._replace(badges=badges)

    def _terms(self, condition: Condition) -> str:
        """Without the name of a unit that its end waits for, who may be unseen."""
        unnamed = {"anchor": None, "last_round": None} if condition.anchor else {}
        return describe(self._fight, structs.replace(condition, **unnamed))

    def _last_known(self, unit_id: str) -> LastKnown:
        return self._rules.last_known(self._fight, self._everyone[unit_id], self.side or "")

    def sheet(self, unit_id: str) -> Sequence[Section]:
        if unit_id in self._memories or not self._is_open(unit := self._everyone[unit_id]):
            return ()
        if latest := self._so_far(unit_id, Board.sheet):
            return latest
        sections = [
            Section(title, [Line(self._public(a), self._public(b), tone) for a, b, tone in lines])
            for title, lines in self._rules.sheet(self._fight, unit, self.side)
        ]
        secrets = {
            fold(name) for name, secret in self._fight.traits.items() if secret and self.side
        }
        sections += [*kit.sections(unit), *kit.traits(self._fight, unit, secrets)]
        if names := self.known_as(unit_id):
            sections.insert(0, Section("", [Line("Known as", listed(names, "or"), "info")]))
        if self.side is None and unit.notes:
            sections.append(Section("Notes", [Line("", unit.notes)]))
        return sections

    def sees(self, unit_id: str) -> bool:
        if self.side is None:
            return True
        known = self._informed and unit_id not in self._memories
        return known and self._rules.sees(self._fight, self.side, self._everyone[unit_id])

    def _reworded(self, badges: Sequence[Badge]) -> list[Badge]:
        return [
            each._replace(text=self._public(each.text)) if each.text else each for each in badges
        ]

    def known_as(self, unit_id: str) -> list[str]:
        """For the GM: what other sides call it, where that is not its name."""
        if self.side is not None:
            return []
        fight, name = self._fight, self.units[unit_id].name
        names = [each[unit_id].name for each in fight.memories.values() if unit_id in each]
        return sorted({*names, fight.aliases.get(unit_id, name)} - {name})

    def other_number(self, unit_id: str) -> str:
        """For the GM: `their Guard 2`, where the players' name for it could mean another."""
        alias = self._fight.aliases.get(unit_id) if self.side is None else None
        name = self._everyone[unit_id].name if alias else ""
        misleads = alias and stem_of(alias) == stem_of(name) and name != f"{alias} 1"
        return f"their {alias}" if misleads else ""

    def _is_open(self, unit: Unit) -> bool:
        return self.side in (None, unit.side) or (unit.open and self.sees(unit.id))

    def to_json(self) -> dict[str, Any]:
        def name(unit_id: str | None) -> str | None:
            return self.units[unit_id].name if unit_id else None

        return {
            "name": self.name,
            "rules": self._rules.id,
            "round": self.round,
            "round_over": self.round_over,
            "active": name(self.active),
            "chooser": name(self.choosing.chooser if self.choosing else None),
            "order": [name(slot.unit) for slot in self.order if slot.placed],
            "units": [self._unit_json(known) for known in self.units.values()],
            "notices": [str(notice) for notice in self.notices],
            "reminders": list(self.reminders),
            "clock": self.clock,
            "last": (self._fight.last or None) if self.side is None else None,
        }

    def _unit_json(self, known: KnownUnit) -> dict[str, Any]:
        row = self.row(known.id)
        found: dict[str, Any] = {
            "name": known.name,
            "key": known.key,
            "side": known.side,
            "status": [badge.name for badge in row.badges if badge.name],
            "pools": {pool.name: pool.value for pool in (*row.health, *row.pools)},
        }
        shown = known.id not in self._memories and self._is_open(self._everyone[known.id])
        weapon = in_hand(self._everyone[known.id].carried) if shown else None
        found["held"] = (weapon.name or None) if weapon else None
        if self.map and (token := self.map.token(known.id)):
            found["at"] = self.map.name(self.map.places[known.id])
            found |= {"facing": token.facing} if token.facing else {}
        if self.side is None:
            unit = self._everyone[known.id]
            private = {"notes": unit.notes, "known_as": self.known_as(unit.id)}
            return found | {key: value for key, value in private.items() if value}
        return found


def _marked(ground: Map, marks: dict[str, Place]) -> Map:
    """With these last known places."""

    def cell(place: Place) -> Cell:
        found = ground.cell(place)
        tokens = {each.unit: each for each in found.tokens if each.unit not in marks}
        tokens |= {key: Token(key, False) for key, at in marks.items() if at == place}
        return replace(found, tokens=sorted(tokens.values(), key=lambda t: int(t.unit[1:])) or ())

    return replace(ground, cell=cell, places=ground.places | marks)
