"""The one rule set that plays any written game."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Literal

from tracker.effects.scene import Scene
from tracker.effects.scope import Reads
from tracker.engine.bookkeeping import kit, turns
from tracker.engine.errors import Malformed
from tracker.engine.fields import read_value
from tracker.engine.meanings import Badge, Fate, Map, Row, Section, SquareMap
from tracker.engine.moments import Vocabulary
from tracker.engine.order import Order
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.engine.text import fold, read_name
from tracker.engine.tree import Tree, as_text, located
from tracker.rules.shared.sequence import end_turn
from tracker.rules.written import initiative, upkeep
from tracker.rules.written.actions.heading import read_headings
from tracker.rules.written.commands import commands_of
from tracker.rules.written.display import Display
from tracker.rules.written.noticing import NoticingGame
from tracker.rules.written.outline import ranges, zones
from tracker.rules.written.outline.game import scene_of
from tracker.rules.written.outline.remembering import latest
from tracker.rules.written.outline.sections import Outline
from tracker.rules.written.outline.state import Combat, Fighter, stir
from tracker.rules.written.outline.values import read_values
from tracker.space.squares.plan import Door

_SHORT = {"feet": "ft", "yards": "yd"}
_TACTICS = ("aggressive", "cautious", "veteran")


class WrittenRules(NoticingGame):
    def __init__(self, id: str, tree: Tree, source: str) -> None:
        outline = self.outline = Outline(tree, source)
        self.id, self.source, self.sections = id, source, outline.sections
        with located(title := self.sections.get("title") or id):
            self.title = str(read_name(as_text(title, "title"), "title"))
        self.summary = read_value(str, self.sections.get("about", ""), "about")
        self.fight_type, self.unit_type = outline.fight_type, outline.unit_type
        self.book, self.kept_keys = outline.book, "w" * ("weapon" in outline.sections)
        self.tactics = {name: partial(self._play, name) for name in _TACTICS}
        self.spendable = {name: partial(self._spend, name) for name in outline.pools}
        self.values, self.facts, self.flags, self.asks_by_key = {}, {}, set(), {}
        self.vocabulary = self._vocabulary()
        self.statuses = read_values(self)
        self._read_turns(outline.turns)
        self.headings = read_headings(outline)
        draw = self.headings["draw"]
        self.draws_freely = draw.free and not draw.keys.keys() & {"cost", "if", "refuse"}
        self._display = Display(self)
        self.pane_titles = self._display.titles
        self.own_commands = list(commands_of(self, self.headings))
        self.own_commands += [initiative.initiative] * ("initiative" in outline.turns)
        self._check_verbs()

    def _vocabulary(self) -> Vocabulary:
        outline, traits = self.outline, self.outline.section("traits")
        weapon = outline.weapon_fields.items()
        return Vocabulary(
            self.values,
            self.facts,
            distance=partial(ranges.distance, self),
            sift=partial(ranges.sift, self),
            in_line=Combat.in_line,
            measure=outline.measure,
            weapon_values={name: each.on_its_owner() for name, each in weapon},
            numbers=outline.numbers,
            conditions=[*outline.conditions, *traits],
            may_use="used" in str(traits).lower(),
            dialect=lambda: self.mechanics.dialect,
        )

    def _read_turns(self, keys: dict[str, Tree]) -> None:
        order, ties = keys.get("order", "initiative"), keys.get("ties", "0")
        self._order, self._ties = self.asking(order, int, "order"), self.asking(ties, int, "ties")
        reads = Reads(attributes=frozenset(["id", "side"]))
        for each in (order, ties):
            reads.add(self.value(str(each), int).rests_on)
        self._ranked = latest(self._rank, reads.attributes) if reads.attributes else self._rank
        first = read_value(Literal["highest", "lowest"], keys.get("first", "highest"), "first")
        self._sign = 1 if first == "lowest" else -1
        self._able = self.asking(keys.get("can act", "yes"), bool, "can act")
        self._lingers = self.asking(keys.get("while down", "no"), bool, "while down")
        self._rises = self.asking(keys.get("may rise", "no"), bool, "may rise")
        ends = as_text(keys.get("ends", "after an action"), "ends")
        self._one_action = fold(ends) == fold("after an action")
        plain = self._one_action or fold(ends) == fold("on next")
        self._ends = self.asking("no" if plain else ends, bool, "ends")

    def _check_verbs(self) -> None:
        verbs = [fold(each.verb) for each in (*self.own_commands, *self.common_commands())]
        for key in self.outline.section("actions"):
            with located(key):
                if fold(key) in ("damage", "heal", "rest"):
                    raise Malformed(f"{key} has a section of its own. Call this something else.")
                if verbs.count(fold(key)) > 1:
                    raise Malformed(f"{key} is a command of the tracker's. Choose another name.")

    def read_all(self) -> None:
        """Every mistake is then found."""
        self.mechanics.dialect  # noqa: B018
        if "initiative" in self.outline.turns:
            self._initiative  # noqa: B018

    @property
    def asks(self) -> Sequence[Ask]:  # type: ignore[override]
        self.read_all()
        return [initiative.INITIATIVE, *self.asks_by_key.values()]

    # Actions

    def act(self, name: str, table: Table, actor: Any, *args: Any, **kwargs: Any) -> None:
        self.mechanics.act(name, table, actor, *args, **kwargs)

    def reaches(self, name: str, table: Table, actor: Fighter, target: Fighter) -> bool:
        return self.mechanics.reaches(name, table, actor, target)

    def meant(self, name: str, table: Table, actor: Fighter) -> Any:
        return self.mechanics.meant(name, table, actor)

    def reactor(self, name: str, table: Table) -> Fighter | None:
        return self.mechanics.reactor(name, table)

    def move(self, table: Table, actor: Fighter, other: Any, way: str, to: str) -> None:
        self.mechanics.move(table, actor, other, way, to)

    def _play(self, tactic: str, fight: Combat, unit: Fighter) -> Order:
        return self.mechanics.play(tactic, fight, unit)

    def pay_to_draw(
        self, fight: Combat, unit: Fighter, weapon: Any, drop: bool, table: Table
    ) -> None:
        if not unit.away:
            self.mechanics.pay("draw", unit, table)

    def price_to_draw(self, unit: Fighter, weapon: Any, drop: bool) -> str:
        cost = ", ".join(read_value(list[str], self.headings["draw"].keys.get("cost", ""), "cost"))
        return cost.removesuffix("s") if cost.startswith("1 ") else cost

    def pay_to_reload(self, fight: Combat, unit: Fighter, table: Table) -> None:
        self.mechanics.pay("reload", unit, table)

    def pay_for_door(self, fight: Combat, unit: Fighter, door: Door, table: Table) -> str:
        return self.mechanics.pay("door", unit, table)

    def _spend(self, pool: str, fight: Combat, unit: Fighter, points: int, table: Table) -> None:
        left = self.left(pool, unit)
        table.require(points <= left, f"{unit.name} has {left} {pool}, not {points}.")
        setattr(unit, f"{pool}_", left := max(0, left - points))
        kit.report_spending(unit, points, pool, left, table)
        stir(fight, unit)
        self.after_action(fight, unit, True, table)

    def after_action(self, fight: Combat, unit: Fighter, free: bool, table: Table) -> None:
        if (self._one_action and not free) or self._ends(fight, unit):
            end_turn(fight, unit, table)

    # Units

    def enlist(self, fight: Combat, unit: Fighter, given: Mapping[str, Any], table: Table) -> None:
        upkeep.fill_new(self, fight, unit, given)
        self.take_stock(fight, unit)
        if unit.initiative is None and "initiative" in self.outline.turns:
            initiative.roll(unit, fight.units.values(), table, asked=False)
        super().enlist(fight, unit, given, table)

    def corrected(self, fight: Combat, unit: Fighter, before: Fighter, table: Table) -> None:
        upkeep.reconcile(self, fight, unit, before)
        if unit.initiative is None and "initiative" in self.outline.turns:
            initiative.roll(unit, (), table, asked=False)
        elif unit.initiative != before.initiative:
            unit.rolled_initiative = False
        else:
            initiative.follow(fight, unit, before, table)
        self.notice(fight, unit, table)
        super().corrected(fight, unit, before, table)

    def discharge(self, fight: Combat, unit: Fighter, table: Table) -> None:
        if unit.holds or fight.zones:
            from tracker.rules.written.effects.causes import let_go

            let_go(fight, unit, table)
        super().discharge(fight, unit, table)

    def option_changed(self, fight: Combat, name: str, table: Table) -> None:
        for unit in fight.everyone.values():
            unit.apart = {} if name == "range" else unit.apart
            self.notice(fight, unit, table)
        super().option_changed(fight, name, table)

    def rest(self, unit: Fighter) -> None:
        upkeep.make_whole(self, unit)

    def restore(self, unit: Fighter) -> None:
        upkeep.reset(self, unit, "campaign")
        upkeep.make_whole(self, unit)

    def recuperate(self, fight: Combat, unit: Fighter, minutes: int, table: Table) -> None:
        upkeep.renew(self, fight, unit, "rest")
        spans = {"minutes": minutes, "hours": minutes // 60, "days": minutes // (24 * 60)}
        self.run("rest", scene_of(table, unit, names=spans))

    def copy_range(
        self,
        before: Combat,
        old: tuple[Fighter, Fighter],
        fight: Combat,
        new: tuple[Fighter, Fighter],
    ) -> None:
        if old[1].id in old[0].apart:
            ranges.put_apart(*new, old[0].apart[old[1].id])

    def portable(self, fight: Combat, unit: Fighter, fields: dict[str, Any]) -> None:
        upkeep.make_portable(self, fight, unit, fields)

    def damage(self, fight: Combat, unit: Fighter, amount: int, table: Table) -> None:
        self.mechanics.dialect.harm.plain_damage(scene_of(table, unit), amount)

    def heal(self, fight: Combat, unit: Fighter, amount: int, table: Table) -> None:
        table.say(f"Healing for {unit.name}: {amount}.")
        self.mechanics.dialect.harm.mend(scene_of(table, unit), unit, amount)

    def standing(self, fight: Combat, unit: Fighter) -> bool:
        return not unit.fate

    def fate(self, fight: Combat, unit: Fighter) -> Fate:
        return unit.fate

    def may_rise(self, fight: Combat, unit: Fighter) -> bool:
        return unit.fate == "down" and bool(self._rises(fight, unit))

    # Turns

    @cached_property
    def _initiative(self) -> Any:
        return initiative.read_formula(self)

    def initiative_dice(self, scene: Scene) -> Any:
        return self._initiative(scene)

    def rank(self, fight: Combat) -> list[str]:
        return self._ranked(fight).copy()

    def _rank(self, fight: Combat) -> list[str]:
        """Sides that roll as one stay together in a tie."""
        sides = fight.sides if getattr(fight.options, "group_initiative", "") == "side" else []

        def place(unit: Fighter) -> tuple[float, int, float]:
            rank, side = self._order(fight, unit) or 0, sides.index(unit.side) if sides else 0
            return self._sign * rank, side, -(self._ties(fight, unit) or 0)

        return [unit.id for unit in sorted(fight.units.values(), key=place)]

    def can_act(self, fight: Combat, unit: Fighter) -> bool:
        """One that is down may still have the start of its turn.

        It never opens a fight, whose first moment can be neither asked about nor undone.
        """
        if unit.fate:
            begun = fight.round > 1 or fight.taken or fight.active
            lingers = unit.fate == "down" and fight.active != unit.id and begun
            return bool(lingers and self._lingers(fight, unit))
        return bool(self._able(fight, unit))

    def begin_turn(self, fight: Combat, unit: Fighter, table: Table) -> None:
        turns.begin_turn(fight, unit, table)
        unit.acts, unit.partings, unit.zones_met = {}, {}, []
        upkeep.renew(self, fight, unit, "turn")
        scene = scene_of(table, unit)
        zones.meet(scene, [unit.square] if fight.zones else ())
        self.run("each turn", scene)
        self.notice(fight, unit, table)

    def runs_on(self, fight: Combat) -> bool:
        return getattr(fight.options, "initiative", "once") == "once"

    def start_round(self, fight: Combat, table: Table) -> None:
        if "initiative" in self.outline.turns:
            initiative.start_round(fight, table)
        for unit in list(fight.units.values()):
            if fight.round > 1:
                upkeep.renew(self, fight, unit, "round")
            if unit.fate != "dead":
                self.run("each round", scene_of(table, unit))
            self.notice(fight, unit, table)
        super().start_round(fight, table)

    # The board

    def slot_note(self, fight: Combat, unit: Fighter, turn: int, side: str | None) -> str:
        known = unit.initiative is not None and (side in (None, unit.side) or unit.open)
        word = "init " * (fold(self.pane_titles[0]) != "initiative")
        return f"{word}{self._order(fight, unit):g}" if known else ""

    def row(self, fight: Combat, unit: Fighter, side: str | None) -> Row:
        pools, health = self._display.pools(fight, unit), self._display.health(fight, unit)
        return Row(pools, health, self.badges(unit))

    def map(self, fight: Combat, side: str | None) -> Map | None:
        ground, outline = super().map(fight, side), self.outline
        if not isinstance(ground, SquareMap) or outline.measure not in _SHORT:
            return ground
        scale = round(ground.scale * outline.in_a_metre, 2)
        return dataclasses.replace(ground, scale=scale, measure=_SHORT[outline.measure])

    def dangers(self, fight: Combat, side: str | None) -> list[str]:
        return list(zones.marked(fight, side))

    def signs(self, fight: Combat, unit: Fighter, side: str) -> Sequence[Badge]:
        return self.badges(unit, public=True)

    def sheet(self, fight: Combat, unit: Fighter, side: str | None) -> Sequence[Section]:
        return self._display.sheet(unit)
