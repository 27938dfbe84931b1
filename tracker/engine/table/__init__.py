"""The table: a rule's only way to roll, ask, refuse and write the log.

Typed dice, automatic dice, exact odds and simulation differ only in the table that the same
rule function is given.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, Literal, TypedDict, Unpack

from tracker.engine import dice
from tracker.engine.catalogue import Catalogue, EmptyCatalogue
from tracker.engine.errors import Illegal, Malformed
from tracker.engine.meanings import Place
from tracker.engine.naming import find_unit, find_units
from tracker.engine.order import Order, Tape
from tracker.engine.questions import (
    ROLL_ONE,
    TOTAL,
    TRAIT_DICE,
    Ask,
    Choice,
    Dial,
    Pointing,
    Prompt,
    Question,
    Roll,
    Stakes,
    Told,
    Unanswered,
    keyed,
    reference,
    unit_choice,
)
from tracker.engine.state import SECRET, AnyFight, Event, U, Unit
from tracker.engine.table.logbook import Logbook, Referee
from tracker.engine.text import fold, match_word, read_bool, read_int

Asking = str | Callable[[], Prompt]  # a function is called only if somebody is to be asked


class RollTerms(TypedDict, total=False):
    sides: int  # where the Ask leaves it open
    by: Unit | None  # who holds the dice, if not the one acting
    judge: Callable[[int], str]  # names the outcome of a total: the bands shown before the roll
    each: bool  # `judge` takes each die alone
    coarse: bool  # only the outcome matters, so exact odds need try one face for each
    stakes: Stakes
    dials: Sequence[Dial]
    names: Mapping[str, int]  # faces that may be given by name
    unasked: bool  # takes faces given in advance, but never stops for them
    can_wait: bool  # it matters only later: sooner than stop anybody for it, there are no faces
    open: bool  # the prompt and the judge hold nothing that the holder's side may not know
    told: Told  # or else, what players may hear of it


class Table(Logbook):
    # A trial follows one way for the dice to fall, and a glance has no dice. Neither may change
    # the fight.
    mode: Literal["real", "trial", "glance"] = "real"
    traits: Any = None  # see moments.py
    acting: Unit | None = None
    # A command that knows whom alone it has changed may say so, to spare `settle` a look at all.
    touched: Sequence[Any] | None = None
    # For a command of many steps: the arguments with which it would end at the last whole one.
    short_of_it: Mapping[str, object] = {}
    round_ending = False  # what that sets off is no part of the order that brought it about
    timing_turns: bool | None = None  # whether any condition ends at a turn's edge, once known

    def __init__(
        self,
        rules: Referee,
        fight: AnyFight,
        order: Order | None = None,
        *,
        interactive: bool = False,
        logging: bool = True,
        catalogue: Catalogue | None = None,
    ) -> None:
        self.rules = rules
        self.fight = fight
        self.interactive = interactive  # else questions take their defaults and dice are rolled
        self.logging = logging
        self.catalogue = catalogue or EmptyCatalogue()
        self.forced = bool(order and order.forced)
        self.guided = bool(order and order.guided)
        self.by_key = self.guided  # even while `auto`, which is not guided, gives the orders
        self.tape = Tape(order.answers if order else {})
        self.arguments = order.arguments if order else {}  # as given, before they are read
        self.author = order.author if order else ""
        self.seated: Sequence[str] = order.seated if order else ()
        self._consulted = bool(order and order.consulted)
        self._rolling: tuple[str, ...] = ()  # who has left the rest of their dice to the tracker
        self.heard: set[str] = set()  # the seated units that have answered in this order
        self.events: list[Event] = []
        self.autopilot: dict[str, str] = {}  # the sides that `auto` is playing, and by what tactic
        self.overruled: set[str] = set()  # the reasons that the GM's `!` has set aside
        self.fallen: dict[str, list[str]] = {}  # by question: the faces typed, or left to be rolled
        self.drawn: dict[str, list[int]] = {}  # which of those were rolled
        self.rolls: list[tuple[str, int, int]] = []  # as in `Order`
        self._drawn_before = order.dice if order else {}
        self.turns_ended = 0
        self.rolled = False
        self._committed = False  # a die has fallen that is more than a trait's, or is a player's
        # No die is typed, asked for or written down, as in a simulation.
        self.unattended = not (interactive or logging or order) and self.mode == "real"

    def aside(self) -> "Table":
        """One that asks nothing and logs nothing, for trying a rule on a copy of a unit."""
        table = Table(self.rules, self.fight, logging=False)
        table.mode = "glance"
        return table

    # Dice

    def die(self, ask: Ask, prompt: Asking, **terms: Unpack[RollTerms]) -> int:
        if self.unattended:
            return self._random(terms.get("sides") or ask.sides or 6) + 1
        return self.dice(ask, 1, prompt, **terms)[0]

    def dice(self, ask: Ask, count: int, prompt: Asking, **terms: Unpack[RollTerms]) -> list[int]:
        """`count` faces: typed if they were, else asked for or rolled."""
        dice.check_count(count)
        sides = terms.get("sides") or ask.sides or 6
        if self.unattended:
            return self.own_dice(count, sides)
        if terms.get("can_wait") and self.interactive:
            return []
        automatic = self._automatic(terms.get("by"))
        holder = self._holder(ask, terms.get("by") or self.acting) if self.seated else ""
        if self.author and not (automatic or holder):
            automatic = self._behind_the_screen(ask, terms.get("by") or self.acting)
        faces: list[int] = []
        while len(faces) < count:
            given = ROLL_ONE if automatic or holder in self._rolling else self.tape.face(ask.key)
            if self.seated and self.tape.rolls_the_rest:  # nobody gives up another's dice
                self._rolling, self.tape.rolls_the_rest = (*self._rolling, holder), False
            if given is None and self._stops_for_dice(holder) and not terms.get("unasked"):
                raise Unanswered(self._roll_question(ask, prompt, count, sides, faces, terms))
            if given is None:
                self.tape.pass_over(ask.key)
            elif holder:
                self.heard.add(holder)
            if given is None or given == ROLL_ONE:
                faces.append(self._random(sides) + 1)
            elif (names := terms.get("names")) and not given.isdigit():
                faces.append(names[match_word(ask.key, given, names, prefix=True)])
            else:
                faces.append(dice.read_face(given, sides))
            if self.logging and not automatic:
                self._keep(ask.key, faces[-1], drawn=given in (None, ROLL_ONE))
        if faces and self.logging and not automatic:
            self.rolls.append((ask.key, count, len(self.events)))
        if faces:
            self.rolled = True
            self._committed |= ask.key != TRAIT_DICE.key or bool(self.author)
        return faces

    def total(self, ask: Ask) -> int | None:
        """What was called out for the next roll, if anything. Ask this before its `dice`."""
        if self.unattended or (given := self.tape.total(ask.key)) is None:
            return None
        total = read_int(given.removeprefix(TOTAL), "The total", 0)
        self.rolled = self._committed = True
        self._keep(ask.key, f"{TOTAL}{total}", drawn=False)
        self.rolls.append((ask.key, 1, len(self.events)))
        return total

    def _keep(self, key: str, face: int | str, *, drawn: bool) -> None:
        """Given again, an order uses up as many of the tracker's dice, so the rest fall alike."""
        fallen, own = self.fallen.setdefault(key, []), self.drawn.setdefault(key, [])
        if drawn or len(fallen) in self._drawn_before.get(key, ()):
            own.append(len(fallen))
            self.fight.draws += not drawn
        fallen.append(str(face))

    def own_dice(self, count: int, sides: int) -> list[int]:
        """Dice that the tracker always rolls by itself."""
        fight, first = self.fight, self.fight.draws + 1
        fight.draws += count
        return dice.faces(fight.seed, range(first, first + count), sides)

    def draw(self, weights: Sequence[int]) -> int:
        """An index, chosen by weight. For what the tracker always decides by itself."""
        running = list(accumulate(weights))
        return bisect_right(running, self._random(running[-1]))

    def _random(self, below: int) -> int:
        fight = self.fight
        fight.draws += 1
        return dice.draw(fight.seed, fight.draws, below)

    def _stops_for_dice(self, holder: str) -> bool:
        """A player's first roll always waits, since that is when points are declared."""
        manual = not self.fight.auto_dice or bool(self.author and holder and not self.rolled)
        return self.interactive and manual and not self.tape.rolls_the_rest

    def _roll_question(
        self, ask: Ask, asking: Asking, count: int, sides: int, faces: list[int], terms: RollTerms
    ) -> Question:
        prompt = Prompt(asking) if isinstance(asking, str) else asking()
        judge, stakes = terms.get("judge", prompt.judge), terms.get("stakes", prompt.stakes)
        each, totalled = terms.get("each", False), prompt.totalled and not faces
        roll = Roll(count - len(faces), sides, judge, each, stakes, tuple(faces), totalled)
        dials = () if faces else self._dials(terms.get("dials", prompt.dials))
        told = Told(prompt.text, judge) if terms.get("open") else terms.get("told", prompt.told)
        told, unit = told or Told(), terms.get("by") or self.acting
        if not (unit and ask.players):
            return Question(ask.key, prompt.text, "roll", roll=roll, dials=dials, told=told)
        if not (told.unsuspecting or unit.for_its_side(told.own)) or SECRET in told.own:
            deed, colon, _ = told.own.partition(":")
            if not colon or deed == unit.name or SECRET in deed:
                deed = f"{unit.name} rolls {ask.help}"
            told = told._replace(own=told.public or deed, judge=None)
        return Question(ask.key, prompt.text, "roll", roll=roll, dials=dials, to=unit.id, told=told)

    def _dials(self, dials: Sequence[Dial]) -> Sequence[Dial]:
        """Points are declared before the dice fall, and `auto` declares its own."""
        return () if self._committed or self.autopilot else dials

    # Questions. `by` is who answers, if not the one acting.

    def choose(
        self,
        ask: Ask,
        prompt: str,
        choices: Sequence[Choice],
        default: str | None = None,
        *,
        by: Unit | None = None,
        dials: Sequence[Dial] = (),
        own: str = "",  # the wording for the side that answers, if it may not read the prompt
    ) -> str:
        answer = self._answer(ask, prompt, "choice", default, by, dials, own, choices=choices)
        return match_word(ask.key, answer, [each.value for each in choices], prefix=True)

    def confirm(
        self, ask: Ask, prompt: str, default: bool, *, by: Unit | None = None, own: str = ""
    ) -> bool:
        word, choices = "yes" if default else "no", keyed(["yes", "no"])
        answer = self._answer(ask, prompt, "choice", word, by, own=own, choices=choices)
        return read_bool(answer, ask.key)

    def number(
        self,
        ask: Ask,
        prompt: str,
        default: int | None = None,
        low: int | None = 0,
        high: int | None = None,
        *,
        by: Unit | None = None,
        dials: Sequence[Dial] = (),
    ) -> int:
        word = None if default is None else str(default)
        return read_int(self._answer(ask, prompt, "number", word, by, dials), ask.key, low, high)

    def text(
        self, ask: Ask, prompt: str, default: str | None = None, *, by: Unit | None = None
    ) -> str:
        return self._answer(ask, prompt, "text", default, by)

    def unit(self, ask: Ask, prompt: str, among: Sequence[U], default: U | None = None) -> U:
        word, choices = reference(default) if default else None, list(map(unit_choice, among))
        answer = self._answer(ask, prompt, "unit", word, None, choices=choices)
        found: U = find_unit(self.fight, answer)
        return found

    def units(
        self, ask: Ask, prompt: str, among: Sequence[U], default: Sequence[U] = ()
    ) -> list[U]:
        """Whom something befalls. That is the GM's to say, so even `auto` stops for it."""
        word, choices = ",".join(map(reference, default)) or "none", list(map(unit_choice, among))
        answer = self.tape.reply(ask.key)
        if answer is None and self.interactive:
            raise Unanswered(Question(ask.key, prompt, "units", default=word, choices=choices))
        answer = answer or word
        return [] if fold(answer) == "none" else find_units(self.fight, answer)

    def place(self, ask: Ask, prompt: str, start: Place, preview: Callable[[Place], str]) -> str:
        return self.point(ask, prompt, Pointing(start, preview))

    def point(self, ask: Ask, prompt: str, pointing: Pointing, dials: Sequence[Dial] = ()) -> str:
        """The name of a cell, chosen on the map."""
        return self._answer(ask, prompt, "place", None, None, dials, pointing=pointing)

    def must_ask(self, otherwise: str) -> None:
        """What follows has no default. Where nobody can be asked, this is the refusal."""
        if not self.interactive:
            raise Malformed(otherwise)

    def _answer(
        self,
        ask: Ask,
        prompt: str,
        kind: Literal["choice", "unit", "units", "number", "text", "place"],
        default: str | None,
        by: Unit | None,
        dials: Sequence[Dial] = (),
        own: str = "",
        **more: Any,
    ) -> str:
        if default is not None and (self._automatic(by) or (by and self._by_default(ask, by))):
            return default
        if (given := self.tape.reply(ask.key)) is not None:
            self.heard.add(self._holder(ask, by))
            return given
        if self.interactive:
            more |= {"dials": self._dials(dials), "told": Told(own or prompt)}
            to = "" if not ask.players else by.id if by else self.author
            raise Unanswered(Question(ask.key, prompt, kind, default=default, to=to, **more))
        if default is None:
            raise Malformed(f"Give {ask.key}=, {ask.help}.")
        return default

    def _automatic(self, by: Unit | None) -> bool:
        return bool(self.autopilot) and (by is None or by.side in self.autopilot)

    def tactic(self, unit: Unit) -> str | None:
        """The tactic by which `auto` is playing this unit now, or None if a person is."""
        if unit.side not in self.autopilot:
            return None
        return self.autopilot[unit.side] or unit.tactic or next(iter(self.rules.tactics))

    # Players

    def consults(self, unit: Unit) -> bool:
        """Whether to ask what it does about another's order: no dial of theirs may decide it."""
        return unit.id in self.seated or bool(self.author and self._consulted)

    def known(self, units: Iterable[U]) -> list[U]:
        """Those that whoever gave the order can see, for what is offered to them."""
        if not self.author:
            return list(units)
        side = self.fight.everyone[self.author].side
        return [unit for unit in units if self.rules.sees(self.fight, side, unit)]

    def rolls_against(self, attacker: Unit | None, victim: Unit) -> Unit:
        """A side that was asked to roll for each victim of a blast could count the unseen."""
        if attacker is None:
            return victim
        watched = self.interactive and attacker.side not in self.autopilot
        if watched and (attacker.id in self.seated or attacker.side == self.fight.players):
            return attacker if self.rules.sees(self.fight, attacker.side, victim) else victim
        return attacker

    def with_dice(
        self, deed: str, faces: Sequence[int], outcome: str, actor: Unit, target: Unit
    ) -> str | None:
        """A seated attacker's own line, since the tracker may have rolled for them."""
        told = actor.id in self.seated and self.rules.sees(self.fight, actor.side, target)
        return f"{deed}: rolled {'+'.join(map(str, faces))}, {outcome}." if told else None

    def _holder(self, ask: Ask, unit: Unit | None) -> str:
        return unit.id if unit and ask.players and unit.id in self.seated else ""

    def _behind_the_screen(self, ask: Ask, unit: Unit | None) -> bool:
        """In a player's order. A friend with no seat is still somebody's at the table."""
        friend = ask.players and unit and unit.side == self.fight.everyone[self.author].side
        return not (self._consulted or self.round_ending or friend)

    def _by_default(self, ask: Ask, unit: Unit) -> bool:
        unseated = bool(self.author) and unit.id not in self.seated
        return unseated and self._behind_the_screen(ask, unit)

    # Rulings

    def require(self, allowed: object, reason: str) -> None:
        """Refuse with a rule's reason, unless the GM has overruled it."""
        if allowed:
            return
        if not self.forced:
            raise Illegal(reason)
        if reason not in self.overruled:
            self.overruled.add(reason)
            self.say(f"GM's ruling, despite this: {reason}", tone="warn")
