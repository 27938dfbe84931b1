"""A roll to hit, or a check: its dice against a number, and what follows from each outcome."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.effects.adjusting import naming
from tracker.effects.blocks import steps_of
from tracker.effects.deeds import filled
from tracker.effects.expressions import expression
from tracker.effects.scene import Getter, Scene, Step
from tracker.effects.scope import Scope
from tracker.engine.errors import Malformed
from tracker.engine.fields import read_value
from tracker.engine.moments import Attempt, Rolled, Value, traits_at
from tracker.engine.questions import Prompt, Told, attack_told
from tracker.engine.text import fold, signed
from tracker.engine.tree import Tree, as_pairs, as_text, keyed_by, line_of, located
from tracker.rules.written.dice.formulas import Cast, Modifier, formula
from tracker.rules.written.dice.handfuls import FACTS, facts_of
from tracker.rules.written.dice.throwing import Fallen, reckoning, throw
from tracker.rules.written.effects.passing import asked_as, errand, facts, run
from tracker.rules.written.effects.stakes import stakes
from tracker.rules.written.outline.game import game_of
from tracker.rules.written.outline.kinds import ROLL_KEYS, identifier

RESULTS = {"natural": int, "total": int, "margin": int, "success": bool, "outcome": str}
_UNTHROWN = dict.fromkeys(FACTS)
_PLAINLY = {"pass": "success", "fail": "failure"}


class _Special(Struct):
    """An outcome that is looked for before the total is."""

    name: str
    holds: Getter
    success: bool
    steps: list[Step]


class _Throw(Struct):
    """A roll whose every modifier is known."""

    cast: Cast
    needed: int
    attempt: Attempt
    flags: list[str]  # those that were on before traits had their say
    aside: list[Modifier]  # those that are not in its sum

    @property
    def remark(self) -> str:
        granted = self.attempt.granted.items()
        remarks = [*self.flags, *(f"{k}: {why}" for k, why in granted if k not in self.flags)]
        remarks += map(str, self.aside)
        return f" ({', '.join(remarks)})" * bool(remarks)


class Roll:
    def __init__(self, pairs: dict[str, Tree], scope: Scope, place: str, depth: int) -> None:
        keys = keyed_by(pairs, "A roll", ROLL_KEYS)
        self._attack, self._under = "to hit" in keys, "under" in keys
        self._plain = ("hit", "miss") if self._attack else ("success", "failure")
        self._keys = ("hit", "miss") if self._attack else ("pass", "fail")
        self._check_keys(keys)
        scope.unit("it")
        if self._attack:
            scope.unit("target")
            game_of(scope).facts.update(scope.names)

        def text(key: str, usual: str = "") -> str:
            return as_text(keys.get(key, usual), key)

        for name in FACTS:
            naming(name, Value(int, ""), scope)
        with located(dice := text("to hit" if self._attack else "check")):
            self._cast = formula(dice, scope)
        self._late = not FACTS.keys().isdisjoint(_words(dice))  # some terms wait for the dice
        self._bare = not keys.keys() & {"needs", "under", "outcomes"}  # only its total is wanted
        with located(needed := text("under" if self._under else "needs", "0")):
            self._needed = expression(needed, scope, int).get
        with located(named := text("named", "a check")):
            self._named = filled(named, scope)
        self._ask = asked_as(identifier(text("as", "roll")), scope)
        where = read_value(Literal["total", "dice"], text("modifiers", "total"), "modifiers")
        self._more_dice = where == "dice"
        which = read_value(Literal["all", "first"], text("natural", "all"), "natural")
        self._first_alone = which == "first"
        self._flags = [e for e in scope.names if fold(e) in set(map(fold, _words(dice)))]
        self._flags = [each for each in self._flags if scope.names[each].kind is bool]
        self._open = not {"target", "attacker"} & set(_words(dice))  # to the roller's side
        self._margin = identifier(text("margin", "margin"))
        mentioned = set(_words(str(list(keys.values()))))
        self._facts = tuple(each for each in FACTS if each in mentioned)
        following = set(_words(str([*_deeds(keys)])))
        self._coarse = not self._bare and not following & {
            "natural",
            "total",
            "margin",
            self._margin,
            *FACTS,
        }
        self._totalled = not (self._attack or mentioned & {"natural", *FACTS})  # a total will do
        self._read_outcomes(keys, scope, place, depth)

    def _check_keys(self, keys: dict[str, Tree]) -> None:
        judged = self._attack or keys.keys() & {"needs", "under", "pass", "fail"}
        if judged and ("needs" in keys) == self._under:
            raise Malformed("A roll has either needs: N, to reach, or under: N, not to pass.")
        for key in ("check", "pass", "fail", "named") if self._attack else ("hit", "miss"):
            if key in keys:
                with located(keys[key]):
                    kind = "to hit" if self._attack else "check"
                    raise Malformed(
                        f"{key} is not for {kind}, which has {' and '.join(self._keys)}."
                    )

    def _read_outcomes(self, keys: dict[str, Tree], scope: Scope, place: str, depth: int) -> None:
        written = {
            _PLAINLY.get(fold(name)) or identifier(name): keyed_by(
                {"if": tree} if isinstance(tree, str) else tree, name, ("if", "fails", "do")
            )
            for name, tree in as_pairs(keys.get("outcomes", ""), "outcomes").items()
        }
        for name in ("natural", "total", "margin", self._margin):
            naming(name, Value(int, ""), scope)
        tests = {}
        for name, own in written.items():
            with located(test := as_text(own.get("if", ""), "if")):
                tests[name] = expression(test, scope, bool).get
        self._marks = [name for name in written if name not in self._plain]
        for name in ("success", *self._marks):
            naming(name, Value(bool, ""), scope)
        naming("outcome", Value(str, "", None, (*self._marks, *self._plain)), scope)

        def steps(tree: Tree, name: str) -> list[Step]:
            return steps_of(tree, scope.within(), f"{place} {name}", depth)

        self._steps = {
            name: steps(keys.get(key, []), key)
            for name, key in zip(self._plain, self._keys, strict=True)
        }
        self._specials = []
        for name, own in written.items():
            fails = read_value(bool, own.get("fails", "no"), "fails") or name == self._plain[1]
            deeds = steps(own["do"], name) if "do" in own else self._steps[self._plain[fails]]
            deeds = [game_of(scope).watched(f"the outcome {name}", line_of(own.get("if"))), *deeds]
            self._specials.append(_Special(name, tests[name], not fails, deeds))

    def __call__(self, scene: Scene) -> bool:
        table, its = scene.table, errand(scene)
        if scene.it is None or (self._attack and scene.other is None):
            return False
        before, made, ask = dict(scene.names), self._prepare(scene), its.key or self._ask
        if self._totalled and (total := table.total(ask)) is not None:
            made.cast, made.flags = Cast([], [Modifier(total)]), []

        def dice() -> Fallen:
            def alike(fallen: Fallen) -> object:
                coarse = self._coarse and not made.attempt.meddles()
                return self._outcome(scene, made, fallen).name if coarse else fallen

            def prompt(fallen: Fallen) -> Prompt:
                return self._prompt(scene, before, made, fallen)

            at = scene.other if self._attack else None
            return throw(scene, made.cast, ask, prompt, facts=self._facts, alike=alike, against=at)

        fallen, verdict = made.attempt.roll(dice, lambda f: self._rolled(scene, made, f), table)
        outcome = self._outcome(scene, made, fallen, verdict.success)
        for name in self._marks:
            scene.names[fold(name)] = name == outcome.name
        for flag in map(fold, made.attempt.granted):
            scene.names[flag] = before.get(flag)
        scene.names |= {"success": outcome.success, "outcome": outcome.name}
        its.record |= {"outcome": outcome.name.replace("_", "-"), "total": scene.names["total"]}
        if self._margin != "margin":
            its.record[self._margin] = scene.names["margin"]
        if self._attack:
            its.verdict, scene.other.last_attacker = verdict, scene.it.id
            its.record.setdefault("damage", 0)
        table.narrate(self._narrate, scene, made, fallen, outcome)
        run(outcome.steps, scene)
        return True

    def _prepare(self, scene: Scene) -> _Throw:
        table, unit, traits = scene.table, scene.it, traits_at(scene.table)
        if self._attack:
            table.unhide(unit)
            attempt = traits.attack(table, unit, scene.other, scene.weapon, facts(scene))
        else:
            attempt = traits.check(table, unit, self._name(scene))
        flags = [each for each in self._flags if scene.names.get(fold(each))]
        for flag in attempt.granted:
            scene.names[fold(flag)] = True
        scene.names |= _UNTHROWN
        cast, needed = self._cast(scene), int(self._needed(scene) or 0)
        terms = [(errand(scene).dm, "DM"), *unit.modifiers, *attempt.terms]
        if not (helps := [Modifier(points, why) for points, why in terms if points]):
            return _Throw(cast, needed, attempt, flags, helps)
        more = sum(each.points for each in helps)
        if self._more_dice and cast.dice:
            cast.dice[0] = replace(cast.dice[0], number=max(0, cast.dice[0].number + more))
        elif self._under:
            needed += more
        else:
            cast.modifiers.extend(helps)
            helps = []
        return _Throw(cast, needed, attempt, flags, helps)

    def _outcome(
        self, scene: Scene, made: _Throw, fallen: Fallen, success: bool | None = None
    ) -> _Special:
        """It names the results in the scene. Traits may have settled its `success`."""
        if fallen and (self._facts or success is not None):
            wanted = self._facts if success is None else FACTS
            scene.names |= facts_of(fallen[0], made.cast.dice[0].sides, wanted)
        if self._late:
            own = self._cast(scene).modifiers
            made.cast.modifiers[: len(own)] = own
        natural = made.cast.natural(fallen)
        total = natural + made.cast.plus
        if self._first_alone and fallen[1:]:
            natural = made.cast.dice[0].total(fallen[0])
        margin = made.needed - total if self._under else total - made.needed
        scene.names |= {"natural": natural, "total": total, "margin": margin}
        scene.names[fold(self._margin)] = margin
        for special in self._specials:
            if special.holds(scene):
                if success in (None, special.success):
                    return special
                break
        success = margin >= 0 if success is None else success
        name = self._plain[not success]
        return _Special(name, bool, success, self._steps[name])

    def _rolled(self, scene: Scene, made: _Throw, fallen: Fallen) -> Rolled:
        success = self._outcome(scene, made, fallen).success
        return Rolled(success, scene.names["natural"], scene.names["margin"])

    def _name(self, scene: Scene) -> str:
        return self._named(scene)[0].strip()

    def _aim(self, made: _Throw) -> str:
        needed = signed(made.needed).lstrip("+")
        return "" if self._bare else f" for {needed}{' or under' if self._under else '+'}"

    def _prompt(
        self, scene: Scene, before: dict[str, object], made: _Throw, fallen: Fallen
    ) -> Prompt:
        def judge(whole: Fallen) -> str:
            success = made.attempt.foresee(self._rolled(scene, made, whole))
            return self._outcome(scene, made, whole, success).name.replace("_", " ")

        unit, at_stake = scene.it, None
        if self._attack:
            who = f"{unit.name} → {scene.other.name}"
            told = attack_told(unit, scene.other, scene.weapon.name if scene.weapon else "")
            if not fallen:
                prepared, scene.names = scene.names, before
                at_stake, scene.names = stakes(scene, self, scene.other), prepared
        else:
            who, why = f"{unit.name}, {self._name(scene)}", errand(scene).key
            who += f" ({why.key})" if why and why.key not in f"roll {who}" else ""
            told = Told(f"{who}: {made.cast}" if self._open else who)
        return Prompt(
            f"{who}: {made.cast}{self._aim(made)}{made.remark}",
            errand(scene).dials(),
            at_stake,
            None
            if self._bare
            else reckoning(made.cast, fallen, judge, self._facts, own_faces=self._first_alone),
            told,
            self._totalled and not fallen,
        )

    def _narrate(self, scene: Scene, made: _Throw, fallen: Fallen, outcome: _Special) -> None:
        unit, name = scene.it, outcome.name.replace("_", " ")
        end = "." if self._bare else f", {name}."
        working = f"{made.cast.working(fallen)}{made.remark}"
        if self._attack:
            deed, about = f"{unit.name} attacks {scene.other.name}", [unit, scene.other]
            deed += f", {scene.weapon.name}" if scene.weapon else ""
            own = scene.table.with_dice(deed, [made.cast.natural(fallen)], name, *about)
        else:
            deed, about = (
                f"{'  ' * bool(errand(scene).depth)}{unit.name}, {self._name(scene)}",
                [unit],
            )
            own = unit.for_its_side(f"{deed}: {working}{end}") if self._open else None
        text = f"{deed}: {working}{self._aim(made)}{end}"
        public = None if scene.secret else f"{deed}{end.replace(',', ':', 1)}"
        scene.table.say(text, public=public, own=own if public else None, about=about)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _deeds(keys: dict[str, Tree]) -> Iterator[Tree]:
    """All that is done after the roll."""
    yield from (keys.get(name, "") for name in ("hit", "miss", "pass", "fail"))
    for special in as_pairs(keys.get("outcomes", ""), "outcomes").values():
        if isinstance(special, dict):
            yield from (tree for key, tree in special.items() if fold(key) == "do")
