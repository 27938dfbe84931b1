"""Damage and healing: from their dice, through the game's modifiers, to its own rule for them."""

from collections import defaultdict

from msgspec.structs import replace

from tracker.effects.adjusting import MOST_DAMAGE, worded
from tracker.effects.blocks import steps_of
from tracker.effects.scene import Changes, Scene, Step
from tracker.effects.scope import Scope
from tracker.engine import moments
from tracker.engine.errors import Malformed
from tracker.engine.moments import Value
from tracker.engine.questions import Prompt, Told
from tracker.engine.text import fold, read_name
from tracker.engine.tree import as_pairs, located
from tracker.rules.written.dice.formulas import Cast, Modifier, formula
from tracker.rules.written.dice.throwing import Fallen, throw
from tracker.rules.written.effects.fields import Deed
from tracker.rules.written.effects.passing import (
    Errand,
    asked_as,
    call,
    check_taken,
    errand,
    run,
    worked,
)
from tracker.rules.written.effects.stakes import stakes
from tracker.rules.written.outline.game import Game, fight_of
from tracker.rules.written.outline.state import Fighter


class Harm:
    def __init__(self, game: Game) -> None:
        self._game, self._takes = game, game.outline.damage_options
        self._modifiers: dict[str, list[Step]] = {}
        self._wounding: list[Step] = []
        self._healing: list[Step] = []

    def read(self) -> None:
        """Without rules of their own, both go to the first pool that lasts."""
        game, outline = self._game, self._game.outline
        pools = sorted(outline.pools.values(), key=lambda each: each.own.lasts == "fight")
        names = {name: each.value() for name, each in self._takes.items()}
        names = {"type": Value(str, "")} | names | {"damage": Value(int, "")}
        names["types"] = Value(dict, "", holds=(int,))
        scope = game.scope("it", "attacker", names=names)
        for name, tree in as_pairs(outline.damage.get("modifiers", ""), "modifiers").items():
            with located(name):
                inner = scope.within(changing="damage")
                self._modifiers[read_name(name)] = steps_of(tree, inner, f"damage {name}", 0)
        usual = f"take damage from {pools[0].name}"
        self._wounding = steps_of(outline.damage.get("do") or usual, scope, "damage", 0)
        scope = game.scope("it", names={"amount": Value(int, "")})
        usual = f"restore amount to {pools[0].name}"
        self._healing = steps_of(outline.sections.get("heal") or usual, scope, "heal", 0)

    def deal(self, text: str, scope: Scope, *, blow: bool = True) -> Deed:
        """A `blow` is a unit's, and so has the moments of an attack's damage."""
        text, typed_as = worded(r"(.+?)(?: as ([a-z]\w*))?", text).groups()
        cast_of, ask = formula(text, scope), asked_as(typed_as or "damage", scope)
        check_taken(self._takes, scope, "damage", strict=False)

        def deed(scene: Scene, victim: Fighter) -> None:
            cast, its = cast_of(scene).gathered(), errand(scene)
            if not (cast.dice or cast.modifiers):
                return

            def again(copy: Scene) -> None:
                deed(copy, copy.fight.everyone[victim.id])

            def prompt(fallen: Fallen) -> Prompt:
                what = f"Damage to {victim.name}" + f" ({scene.trait})" * bool(scene.trait)
                own = f"{scene.it.name} rolls damage" if scene.it else "Damage"
                at_stake = None if fallen else stakes(scene, again, victim)
                whole = not fallen and _is_of_one_type(cast, scene)
                return Prompt(f"{what}: {cast}", its.dials(), at_stake, None, Told(own), whole)

            if (key := (its.deals, *cast.dice)) not in its.thrown:
                total = scene.table.total(ask) if cast.dice else None
                if total is not None and not _is_of_one_type(cast, scene):
                    raise Malformed("This damage is of several types, so give its dice.")
                its.thrown[key] = throw(scene, cast, ask, prompt) if total is None else total
            its.deals += 1
            if isinstance(fallen := its.thrown[key], int):
                cast, fallen = _called_out(cast, fallen), []
            self._land(scene, victim, cast, fallen, blow and scene.it is not None)

        return deed

    def _land(self, scene: Scene, victim: Fighter, cast: Cast, fallen: Fallen, blow: bool) -> None:
        table, its = scene.table, errand(scene)
        wounded = call(scene, victim, self._takes, Errand())
        usual = wounded.names["type"] = scene.names.get("type") or ""
        by_type = defaultdict[str, int](int)
        for handful, dice in zip(cast.dice, fallen, strict=True):
            by_type[handful.type or usual] += handful.total(dice)
        for each in cast.modifiers:
            by_type[each.type or usual] += each.points
        amount, working = self._modified(wounded, by_type)
        if blow:
            verdict = its.verdict if victim is scene.other else None
            verdict = verdict or moments.blow(table, scene.it, victim, scene.weapon)
            amount, more = verdict.damage(amount, table)
            working += more
        elif amount:
            moments.happens(table, "is wounded", victim, damage=amount)
        if table.logging:
            working += ", so none" * (not amount and not working and sum(by_type.values()) < 0)
            whose = f" ({scene.trait})" * bool(scene.trait)
            table.say(f"  Damage to {victim.name}{whose}: {cast.working(fallen)}{working}.")
        its.record["damage"] = its.record.get("damage", 0) + amount
        table.score(None if victim is scene.it else scene.it, victim, amount)
        self._wound(wounded, amount)

    def _modified(self, scene: Scene, by_type: dict[str, int]) -> tuple[int, str]:
        """Each type on its own."""
        total, workings, changed = 0, [], False
        scene.names["types"] = by_type
        if len(by_type) == 1:
            scene.names["type"] = next(iter(by_type))
        for type_, points in by_type.items():
            changes = Changes(amount=max(0, min(points, MOST_DAMAGE)))
            for name, steps in self._modifiers.items():
                names = scene.names | {"type": type_, "damage": changes.amount}
                run(steps, replace(scene, trait=name, secret=False, names=names, changes=changes))
                if changes.harmless:
                    changes.amount, changes.working = 0, f", none for {name}"
                    break
            total, changed = total + changes.amount, changed or bool(changes.working)
            workings.append((points, f" {type_}".rstrip() + changes.working))
        if not workings[1:]:
            return total, workings[0][1] + f" = {total}" * (changed and not changes.harmless)
        parts = "; ".join(f"{points}{working}" for points, working in workings)
        return total, f" ({parts})" + f" = {total}" * changed

    def _wound(self, scene: Scene, amount: int) -> None:
        if amount > 0:
            scene.names["damage"] = amount
            run(self._wounding, scene)
            self._game.notice(fight_of(scene), scene.it, scene.table)

    def plain_damage(self, scene: Scene, amount: int) -> None:
        """As the GM gives it, of no type."""
        wounded = call(scene, scene.it, self._takes, Errand(), type="")
        amount, working = self._modified(wounded, {"": (given := amount)})
        scene.table.say(f"Damage to {scene.it.name}: {given}{working}.")
        self._wound(wounded, amount)

    def heal(self, text: str, scope: Scope) -> Deed:
        total = worked(worded("(.+)", text)[1], scope, "healing", totalled=True)

        def deed(scene: Scene, unit: Fighter) -> None:
            amount, working = total(scene)
            if amount > 0:
                whose = f" ({scene.trait})" * bool(scene.trait)
                scene.table.say(f"  Healing for {unit.name}{whose}: {working or amount}.")
                self.mend(scene, unit, min(amount, MOST_DAMAGE))
                moments.happens(scene.table, "is healed", unit)

        return deed

    def mend(self, scene: Scene, unit: Fighter, amount: int) -> None:
        if amount > 0:
            run(self._healing, call(scene, unit, {}, Errand(), amount=amount))
            self._game.notice(fight_of(scene), unit, scene.table)


def _is_of_one_type(cast: Cast, scene: Scene) -> bool:
    """A term that names none is of the blow's own."""
    types = [each.type for each in cast.dice] + [e.type for e in cast.modifiers if not e.name]
    return len({fold(each or scene.names.get("type") or "") for each in types}) < 2


def _called_out(cast: Cast, total: int) -> Cast:
    """A total is of the dice as they are written, `2d6+3`. The game's own terms still count."""
    return Cast(
        [], [Modifier(total, "", cast.dice[0].type), *(e for e in cast.modifiers if e.name)]
    )
