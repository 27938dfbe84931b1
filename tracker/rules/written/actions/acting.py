"""Taking an action: its weapon and targets, the target's reactions, and the end of the turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tracker.effects.scene import Scene
from tracker.engine.bookkeeping import kit
from tracker.engine.errors import Malformed
from tracker.engine.fields import write_value
from tracker.engine.questions import Ask, Choice, Dial, dm_dials, keyed
from tracker.engine.state import BaseWeapon, clone
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.engine.tree import as_text
from tracker.rules.shared.mapped.aiming import area_of, require_line, take_aim
from tracker.rules.written.actions import counters
from tracker.rules.written.actions.moving import as_it_left
from tracker.rules.written.actions.workings import Workings
from tracker.rules.written.effects.passing import Errand, facts, run, with_errand
from tracker.rules.written.outline import ranges
from tracker.rules.written.outline.game import Game, fight_of, game_of
from tracker.rules.written.outline.state import Combat, Fighter

_BAND = Ask("band", "the range, when the known one will not do")
_WHOM = Ask("whom", "the target", players=True)
_REACTION = Ask("react", "the target's reaction, or none", players=True)
_OTHER = Ask("using", "the weapon, when the one in hand will not do", players=True)
_KEPT_KEYS = "+-mrw,uqvx"  # those of other dials, and those that work beside a question


@dataclass
class Attempt:
    """One command, with its arguments."""

    action: Workings
    table: Table
    actor: Fighter | None
    targets: list[Fighter] = field(default_factory=list)
    given: dict[str, Any] = field(default_factory=dict)  # by folded name
    with_: str = ""
    range_: str = ""
    at: str = ""
    dm: int = 0
    _area: int = 0

    @property
    def _game(self) -> Game:
        return game_of(self.table)

    @property
    def _fight(self) -> Combat:
        return fight_of(self.table)

    def _scene(self, target: Fighter | None, weapon: Any, **more: Any) -> Scene:
        given = {"dm": self.dm, **self.given, **more}
        return self.action.scene(self._fight, self.actor, target, weapon, given, self.table)

    def make(self) -> None:
        out_of_turn = self.given.get(fold(self.action.heading.waiver))
        if out_of_turn and self.actor and len(self.targets) == 1:
            with as_it_left(self._fight, self.targets[0], self.actor, self.table):
                self._make()
        else:
            self._make()

    def _make(self) -> None:
        action, table, actor = self.action, self.table, self.actor
        weapon = self._weapon(actor) if actor and action.heading.weapon else None
        if actor and action.arms.is_inward(self._fight, actor, weapon):
            self.targets = [actor]
        elif actor and action.heading.target != "none":
            self._aim(actor, weapon)
        targets: Sequence[Fighter | None] = self.targets or [None]
        if actor and weapon and table.guided and action.heading.spends:
            option = fold(action.heading.spends)
            self.given[option] = counters.settled(action, self._scene(targets[0], weapon), option)
        scenes = [self._scene(each, weapon, **self._reaction(each, weapon)) for each in targets]
        action.allow(scenes)
        action.pay(scenes[0])
        shared = Errand(lambda: list(self._dials(first)), self.dm, area=self._area)
        first = self._scene(targets[0], weapon) if table.interactive else scenes[0]
        known = dict(scenes[0].names)
        run(action.first, with_errand(scenes[0], shared))
        for scene in scenes[1:]:
            scene.names |= {k: each for k, each in facts(scenes[0]).items() if k not in known}
        scenes = scenes if self.targets or action.heading.target == "none" else []
        for scene in scenes:
            action.announce(scene)
            with_errand(scene, Errand(shared.dials, self.dm, shared.record, shared.thrown))
            for name in action.heading.reactions:
                if scene.names[fold(name)]:
                    table.announce(f"{scene.other.name}: {name.replace('_', ' ')}.", scene.other)
                    run(action.options[name].steps, scene)
            run(action.steps, scene)
        for scene in scenes:
            run(action.last, scene)
        if actor and weapon and table.guided and not self._helps:
            self._put_away(actor, weapon, targets[0])
        if shared.record and (actor or "outcome" in shared.record):
            table.record(**shared.record)
        if actor and not self.given.get(fold(action.heading.waiver)):
            self._game.after_action(self._fight, actor, action.heading.free, table)

    # The weapon

    def _weapon(self, actor: Fighter) -> Any:
        """Where drawing is free, any that it carries will do."""
        table, unarmed, name = self.table, self._game.outline.unarmed, self.with_
        suited = () if name else self.action.arms.unasked(self._fight, actor)
        if unarmed and (fold(name) == fold(unarmed.name) or not (name or kit.in_hand(suited))):
            return clone(unarmed)
        if not actor.carried and name:
            weapon = kit.from_library(actor, name, table)
            kit.carry(actor, [weapon] * table.guided)  # one who has none keeps what a key picks
            return weapon
        if not self._game.draws_freely:
            if name:
                return kit.ready(actor, name, table)
        elif name or suited:
            weapon = kit.find_weapon(actor, name, table) if name else self._likeliest(suited)
            if not self._helps and any(weapon is each for each in actor.carried):
                kit.take_up(actor, [weapon])
            return weapon
        if not (weapon := kit.in_hand(actor.carried)):
            raise Malformed(f"{actor.name} has no weapon in hand. Name one, as in with=WEAPON.")
        return weapon

    @property
    def _helps(self) -> bool:
        """What is used on a friend does not take the place of the weapon in hand."""
        return self.action.heading.target == "ally" and self.action.arms.suits is not None

    def _likeliest(self, suited: Sequence[Any]) -> Any:
        """The first; or by a key, another if that cannot be used.

        A player is asked which, since they may have no roll before which to change it.
        """
        target, table = self.targets[0] if self.targets else None, self.table
        scenes = [self._scene(target, each) for each in suited if table.guided and not each.dropped]
        scenes.sort(key=lambda scene: not self.action.prefers(scene))
        reasons = [self.action.bar(scene) or self.action.lack(scene) for scene in scenes]
        able = {e.weapon.name: e.weapon for e, bar in zip(scenes, reasons, strict=True) if not bar}
        if not (able and reasons[0]):
            return next(iter(able.values()), suited[0])
        name = next(iter(able))
        if table.author:
            choices = [Choice(key, detail=kit.describe(each)) for key, each in able.items()]
            name = table.choose(_OTHER, f"The {suited[0].name} will not do. With what?", choices)
        table.say(f"{reasons[0]} So it is the {name}.", tone="warn")
        return able[name]

    def _put_away(self, actor: Fighter, weapon: BaseWeapon, target: Fighter | None) -> None:
        """Where drawing is free, a spell or a blast is not left in hand for the next key to use."""
        if self._game.draws_freely and actor.carried and actor.carried[0] is weapon:
            dear = actor.counter_for(weapon) and self.action.fired(self._scene(target, weapon))
            if dear or weapon.blast is not None:
                kit.carry(actor, [*actor.carried[1:], weapon])

    # The targets

    def _aim(self, actor: Fighter, weapon: Any) -> None:
        fight, table, kind = self._fight, self.table, self.action.heading.target
        named = self.targets
        if table.guided and weapon and not (named or self.at) and weapon.blast is None:
            # The blast in hand, for which no target was asked, has given way to this.
            enemies = table.known(fight.in_its_sights(actor) or fight.enemies(actor))
            named = [table.unit(_WHOM, f"{actor.name} uses the {weapon.name} on whom?", enemies)]
        if weapon and kind != "several":
            helpful, shape = kind != "enemy", weapon.shape
            aim = take_aim(
                fight, actor, named, self.at, weapon, table, helpful=helpful, shape=shape
            )
            self.targets = aim.victims
            if fight.map and weapon.blast is not None:
                self._area = area_of(shape, weapon.blast, actor)(
                    fight.plan, fight.plan.find(aim.at)
                )
        else:
            for target in named:
                require_line(fight, actor, target, table, melee=False)
        for target in named:
            if target is actor and kind == "enemy" and not (weapon and weapon.blast is not None):
                raise Malformed(f"{actor.name} needs somebody else for that.")
            table.require(target.fate != "dead", f"{target.name} is already dead.")
        if self.targets and kind == "enemy":
            actor.last_target = self.targets[0].id
        if self.targets and self._game.outline.bands:
            self._settle_range(actor, self.targets[0], weapon)

    def _settle_range(self, actor: Fighter, target: Fighter, weapon: Any) -> None:
        fight, table, game = self._fight, self.table, self._game
        known, bands = ranges.band(game, fight, actor, target), ranges.bands(game, fight)
        wanted = self.range_ or known
        if fight.map:
            table.require(wanted == known, f"By the map, that is at {known} range.")
            self.given |= {"range": wanted} if self.range_ else {}
            return
        bar = self.action.bar(self._scene(target, weapon)) if table.guided else ""
        assumed = not (self.range_ or table.author or target.id in actor.apart)
        if bar and assumed:  # a refusal would hide the roll's keys
            fit = [e for e in bands if not self.action.bar(self._scene(target, weapon, range=e))]
            if fit:
                prompt = f"{bar} Esc, to move first; or is the range in fact another?"
                wanted = table.choose(_BAND, prompt, keyed(fit))
        for each in self.targets if wanted != known else ():
            ranges.put_apart(actor, each, bands[wanted])

    def _reaction(self, target: Fighter | None, weapon: Any) -> dict[str, Any]:
        """As the GM gave it; or else as the target's player or its tactic has it."""
        names, table = self.action.heading.reactions, self.table
        if not (target and names):
            return {}
        scene = self._scene(target, weapon, tactic=table.tactic(target) or "none")
        options = {name: self.action.options[name] for name in names}
        possible = [name for name, each in options.items() if each.applies(scene)]
        if given := [name for name in names if self.given.get(fold(name))]:
            for name in given:
                table.require(name in possible, f"{target.name} cannot {name} that.")
            return {}
        if table.tactic(target):
            liked = (name for name in possible if (auto := options[name].auto) and auto(scene))
            return dict.fromkeys([*map(fold, liked)][:1], True)
        if not (possible and table.consults(target)):
            return {}
        choices = keyed([Choice(each, detail=names[each].about) for each in possible] + ["none"])
        prompt = f"{target.name} is attacked. Does it react?"
        word = table.choose(_REACTION, prompt, choices, "none", by=target)
        return {} if word == "none" else {fold(word): True}

    def _dials(self, scene: Scene) -> Iterator[Dial]:
        heading = self.action.heading
        if heading.rolls:
            yield from dm_dials(self.dm)
        if "range" in scene.names and not self._fight.map:
            yield Dial("r", f"range {scene.names['range']}", asks="range_")
        if scene.weapon:
            yield Dial("w", scene.weapon.name, asks="with_")
            yield from kit.blast_dials(scene.weapon) if heading.target != "none" else ()
        options = heading.options | heading.reactions
        asked = {name: as_text(each.more.get("key", ""), "key") for name, each in options.items()}
        taken = {*_KEPT_KEYS, *asked.values()}
        given = heading.given.items()  # their dice may have been typed with a flag after them
        dice = {
            e.attribute: text
            for k, e in given
            if e.kind == "dice" and (text := self.given.get(fold(k)))
        }
        for name, declared in options.items():
            key = asked[name] or next((e for e in name if e.isalpha() and e not in taken), "")
            taken.add(key)
            option, value = self.action.options[name], scene.names[fold(name)]
            if len(key) != 1 or not option.applies(scene):
                continue
            words = option.label(scene)[0] if option.label else name.replace("_", " ")
            words = words.removesuffix(" ()")  # what would be filled in there is empty
            if name == heading.spends:
                yield from counters.dial(key, words, declared.attribute, value, scene)
            elif declared.kind == "flag":
                yield Dial(
                    key, words + ": yes" * bool(value), dice | {declared.attribute: not value}
                )
            else:
                shown = f" {write_value(value)}" * (value != declared.default)
                yield Dial(key, words + shown, asks=declared.attribute)


def pay_for(action: Workings, unit: Fighter, table: Table) -> str:
    """For drawing, reloading or a door. Gives the price in words."""
    fight = fight_of(table)
    action.allow([scene := action.scene(fight, unit, table=table)])
    price = action.price(scene)
    action.pay(scene)
    action.announce(scene)
    run([*action.steps, *action.last], scene)
    game_of(table).after_action(fight, unit, action.heading.free, table)
    return price
