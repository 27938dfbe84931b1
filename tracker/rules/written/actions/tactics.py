"""How `auto` plays a written game: the action that it wants most, or else a step closer."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from tracker.effects.scene import Scene
from tracker.engine.bookkeeping import kit
from tracker.engine.fields import write_value
from tracker.engine.order import Order, make_order
from tracker.engine.text import fold
from tracker.rules.shared.mapped.aiming import area_of
from tracker.rules.shared.mapped.blasts import best_square
from tracker.rules.shared.mapped.hunting import hunt
from tracker.rules.shared.veterans import beaten
from tracker.rules.written.actions import moving
from tracker.rules.written.actions.workings import Workings
from tracker.rules.written.outline import ranges
from tracker.rules.written.outline.game import Game, fight_of
from tracker.rules.written.outline.state import Combat, Fighter
from tracker.space import cells

_MOST_ACTS = 20  # in a turn, whatever a game's `auto` says
_MOST_TARGETS = 8  # that are tried for one action


class Repertoire:
    """A game's actions, as `auto` looks at them."""

    def __init__(self, actions: Mapping[str, Workings]) -> None:
        automatic = [each for each in actions.values() if each.heading.automatic]
        aimed = (each for each in automatic if each.heading.target in ("enemy", "several"))
        self.actions = actions
        self.main = next(aimed, None)  # out of its reach, a unit moves
        self.weighed = [each for each in automatic if each is self.main or not each.shunned]


class _Turn(NamedTuple):
    game: Game
    repertoire: Repertoire
    fight: Combat
    unit: Fighter
    tactic: str

    def scene(self, action: Workings, target: Fighter | None = None, weapon: Any = None) -> Scene:
        given: dict[str, Any] = {"tactic": self.tactic, "moved": 0}
        scene = action.scene(self.fight, self.unit, target, weapon, given)
        if action.chosen:
            chosen = {name: auto(scene) for name, auto in action.chosen.items()}
            if not chosen.items() <= action.defaults.items():
                return action.scene(self.fight, self.unit, target, weapon, given | chosen)
        return scene

    def can(self, name: str) -> bool:
        scene = self.scene(action := self.repertoire.actions[name])
        return not (action.barred_by(scene) or action.lack(scene))

    def apart(self, other: Fighter) -> float:
        return ranges.distance(self.game, self.fight, self.unit, other) or 0

    def health(self, unit: Fighter) -> float:
        """The share of its lasting pools that it has left."""
        lasting = [p.name for p in self.game.outline.lasting_pools]
        sized = {name: full for name in lasting if (full := self.game.full(name, self.fight, unit))}
        return sum(self.game.left(name, unit) for name in sized) / (sum(sized.values()) or 1)


def play(game: Game, repertoire: Repertoire, tactic: str, fight: Combat, unit: Fighter) -> Order:
    turn = _Turn(game, repertoire, fight, unit, tactic)
    if sum(unit.acts.values()) >= _MOST_ACTS or unit.down:
        return Order("next")
    if (foes := fight.in_its_sights(unit))[1:]:
        foes.sort(key=_preference(turn))
    if tactic == "veteran" and _beaten(turn, foes):
        return make_order("flee", units=unit)
    order, in_reach = _best(turn, foes, _at_hand(turn))
    order = order or _rearm(turn, foes, in_reach)
    if not (order or in_reach):
        order = _close(turn, foes) or _best(turn, foes, [game.outline.unarmed])[0]
    return order or Order("next")


def _best(turn: _Turn, foes: list[Fighter], weapons: list[Any]) -> tuple[Order | None, bool]:
    """The action that it wants most, and whether its main one can reach anybody."""
    best, most, in_reach = None, 0.0, False
    for action, scene in _possible(turn, foes, weapons):
        if action is turn.repertoire.main and not in_reach:
            in_reach = not scene.weapon or turn.unit.can_use(scene.weapon, action.fired(scene))
        if (wanted := _wanted(action, scene)) > most and not action.lack(scene):
            best, most = (action, scene), wanted
    return _order(*best) if best else None, in_reach


def _preference(turn: _Turn) -> Callable[[Fighter], tuple[Any, ...]]:
    """By what can be seen of them: their statuses, and never their numbers."""
    unit, game = turn.unit, turn.game
    aimed_at: Mapping[str, int] = {}
    if turn.tactic == "veteran":
        aimed_at = Counter(map(attrgetter("last_target"), turn.fight.allies(unit)))

    def rank(foe: Fighter) -> tuple[Any, ...]:
        if turn.tactic == "cautious":
            return foe.id != unit.last_attacker, turn.apart(foe)
        hurt = len(game.evident(foe)) if foe.statuses else 0
        return -hurt, -aimed_at.get(foe.id, 0), foe.id != unit.last_target, turn.apart(foe)

    return rank


def _beaten(turn: _Turn, foes: list[Fighter]) -> bool:
    def friends() -> int:
        return 1 + sum(not each.down for each in turn.fight.allies(turn.unit))

    return beaten(len(foes), friends, badly_hurt=turn.health(turn.unit) < 0.25)


def _at_hand(turn: _Turn) -> list[Any]:
    carried = [each for each in turn.unit.carried if not each.dropped]
    held = carried if turn.game.draws_freely else [*filter(None, [kit.in_hand(turn.unit.carried)])]
    main = turn.repertoire.main
    arms = main.arms.among(turn.fight, turn.unit, carried) if main else carried
    return held if any(map(turn.unit.can_use, arms)) else [*held, turn.game.outline.unarmed]


def _possible(
    turn: _Turn, foes: list[Fighter], weapons: list[Any]
) -> Iterator[tuple[Workings, Scene]]:
    """For each action and weapon, the first target that nothing bars."""
    fight, unit = turn.fight, turn.unit
    likely, others = foes[:_MOST_TARGETS], foes[_MOST_TARGETS:]
    if others:
        likely.append(min(others, key=turn.apart))
    for action in turn.repertoire.weighed:
        heading = action.heading
        if not (suited := action.arms.among(fight, unit, weapons)) and action.arms.suits:
            continue
        targets: list[Any] = [None] if heading.target == "none" else likely
        if heading.target in ("ally", "anyone"):
            living = (e for e in fight.allies(unit) if e.fate != "dead" and fight.in_line(unit, e))
            targets = sorted([unit, *living], key=turn.health)[:_MOST_TARGETS]
        for weapon in filter(None, suited) if heading.weapon else [None]:
            blasts = weapon and weapon.blast is not None and fight.map and heading.target == "enemy"
            for target in _centres(turn, action, weapon, likely) if blasts else targets:
                if not action.barred_by(scene := turn.scene(action, target, weapon)):
                    yield action, scene
                    break


def _centres(turn: _Turn, action: Workings, weapon: Any, foes: list[Fighter]) -> list[Fighter]:
    """The foe on whom a blast is best centred, unless each would catch a friend."""
    usable = [foe for foe in foes if not action.barred_by(turn.scene(action, foe, weapon))]
    fight, area = turn.fight, area_of(weapon.shape, weapon.blast, turn.unit)

    def caught_with(foe: Fighter) -> list[Fighter]:
        """Nobody, unless all of them may be."""
        squares = area(fight.plan, foe.square)
        there = [e for e in fight.units.values() if cells.holds(squares, e.square)]
        caught = [each for each in there if each.fate != "dead"]
        clear = all(
            e.side != turn.unit.side and not action.barred_by(turn.scene(action, e, weapon))
            for e in caught
        )
        return caught * clear

    if weapon.shape == "ball":
        centre = best_square(fight, turn.unit, usable, weapon.blast)[1]
    else:
        centre = max(usable, key=lambda foe: len(caught_with(foe)), default=None)
    return [centre] if centre and caught_with(centre) else []


def _wanted(action: Workings, scene: Scene) -> float:
    """Unless the game says: as often as it can be paid for, or once if it is free."""
    if action.wanted:
        return float(action.wanted(scene) or 0)
    return action.costs_anything or action.heading.name not in scene.it.acts


def _order(action: Workings, scene: Scene) -> Order:
    arguments: dict[str, object] = {"target": scene.other} if scene.other else {}
    blast = scene.weapon and scene.weapon.blast is not None and action.heading.target == "enemy"
    if blast and fight_of(scene).map:
        arguments = {"at": scene.other.at}
    arguments |= {"with_": scene.weapon.name} if scene.weapon else {}
    for name, declared in action.heading.given.items():
        value = scene.names[fold(name)]
        if value is not None and (value != declared.default or name in action.heading.arguments):
            arguments[declared.attribute] = write_value(value)
    return make_order(action.heading.verb, scene.it, **arguments)


def _rearm(turn: _Turn, foes: list[Fighter], in_reach: bool) -> Order | None:
    """Reload, or draw what can be used from here."""
    unit, held = turn.unit, kit.in_hand(turn.unit.carried)
    if (order := kit.rearm(unit)) and not (order.verb == "draw" and turn.game.draws_freely):
        return order if turn.can(order.verb) else None
    if in_reach or turn.game.draws_freely or "draw" in unit.acts or not turn.can("draw"):
        return None
    stowed = [e for e in unit.carried if e is not held and unit.can_use(e) and not e.dropped]
    usable = (s for e, s in _possible(turn, foes, stowed) if e is turn.repertoire.main)
    weapon = next((scene.weapon for scene in usable), None)
    return make_order("draw", unit, weapon=weapon.name) if weapon else None


def _close(turn: _Turn, foes: list[Fighter]) -> Order | None:
    fight, unit, action = turn.fight, turn.unit, turn.repertoire.actions["move"]
    reach = moving.most(action, turn.scene(action)) if turn.can("move") else 0
    if not fight.map:
        foe = min(foes, key=turn.apart, default=None)
        if not (reach and foe and turn.apart(foe)):
            return None
        return make_order("move", unit, direction="toward", unit=foe)
    if not reach or any(fight.beside(unit, each) for each in foes):
        return None
    walk = moving.walk(turn.game, fight, unit, reach)
    return hunt(walk, foes, 1 if foes else cells.LARGEST, lambda door: turn.can("door"))
