"""A player's tap, checked against their seat and then carried out. No client is trusted."""

from typing import Literal

import msgspec

from tracker.encounter import Encounter, Stale
from tracker.encounter.seats import Seats
from tracker.engine import limits
from tracker.engine.dice import split_faces
from tracker.engine.errors import Illegal, Malformed, Refusal
from tracker.engine.order import Order
from tracker.engine.questions import ROLL_ALL, ROLL_ONE, Question, Roll
from tracker.players.seat import Seat, needs_turn
from tracker.players.side_view import SideView
from tracker.space import cells

# One wording for the GM's half-entered command, another side's, and a hidden unit's turn.
NOT_YET = "The GM is not ready. Try again in a moment."
MOVED_ON = "The fight has moved on, so that was not done."
_NOT_THEIRS = "That is not yours to do now."
CANNOT = "That cannot be done. Ask the GM."
_TRIES = 3


class Tap(msgspec.Struct, forbid_unknown_fields=True):
    does: Literal["begin", "answer", "dial", "back", "cancel"]
    stamp: str  # the seat's, when the player saw it
    value: str = ""  # a verb, an answer, or a dial's key
    unit: str = ""  # the key of the unit that begins


class Declined(Refusal):
    """In words that are fit for the player."""

    @property
    def for_the_gm(self) -> str:
        """The reason that the player could not be given, if there is one."""
        return str(self.__cause__) if self.__cause__ and str(self) == CANNOT else ""


def seat_of(encounter: Encounter, side: str, player: str) -> Seat:
    return Seat(SideView(encounter, side), Seats(encounter), player)


def carry_out(encounter: Encounter, side: str, player: str, tap: Tap) -> None:
    """A change that the side cannot see, made while the tap was checked, must not show."""
    for _ in range(_TRIES):
        try:
            encounter.refresh()
            _try(seat_of(encounter, side, player), tap)
            return
        except Stale:
            continue
        except Declined:
            raise
        except Refusal as refusal:
            raise Declined(_reason(SideView(encounter, side), refusal)) from refusal
    raise Declined(NOT_YET)


def _reason(view: SideView, refusal: Refusal) -> str:
    """Other refusals are about disks and bugs, and name the GM's files."""
    if not isinstance(refusal, Illegal | Malformed) or view.names_the_unseen(str(refusal)):
        return CANNOT
    return view.reword(str(refusal))


def _try(seat: Seat, tap: Tap) -> None:
    encounter, question = seat.view.encounter, seat.question
    if tap.stamp != seat.stamp:
        raise Declined(MOVED_ON)
    dials = {each.key: each for each in question.dials} if question else {}
    if tap.does == "begin":
        _begin(seat, tap)
    elif tap.does == "answer" and question:
        encounter.answer(_checked(seat, question, tap.value))
    elif tap.does == "dial" and tap.value in dials:
        encounter.turn_dial(dials[tap.value])
    elif tap.does == "back" and seat.may_go_back:
        encounter.back()
    elif tap.does == "cancel" and seat.may_cancel:
        encounter.cancel()
    else:
        raise Declined(_NOT_THEIRS)


def _begin(seat: Seat, tap: Tap) -> None:
    encounter, fight, known = seat.view.encounter, seat.view.fight, seat.board.units
    offers = {(known[each.unit].key, each.command.verb): each for each in seat.offers}
    if (offer := offers.get((tap.unit, tap.value))) is None:
        raise Declined(_NOT_THEIRS)
    command, reference = offer.command, f"#{offer.unit}"
    has_turn = fight.active == offer.unit or encounter.rules.anyone_may_act(fight)
    if encounter.waiting or (needs_turn(command) and not has_turn):
        raise Declined(NOT_YET)
    itself = command.players.itself if command.players else ""
    arguments = {itself: reference} if itself else {}
    encounter.do_for_player(
        Order(command.verb, reference, arguments, guided=True, author=offer.unit)
    )
    question = seat_of(encounter, seat.view.side, seat.player).question
    if question and question.kind in ("unit", "units", "choice") and not question.choices:
        encounter.cancel()
        lack = (
            "There is nothing to choose" if question.kind == "choice" else "Nobody in view will do"
        )
        raise Declined(f"{lack} for that.")


def _checked(seat: Seat, question: Question, answer: str) -> str:
    """As the rule takes it. Only what was offered is let through."""
    values = [each.value for each in question.choices]
    if question.roll:
        fits = _are_its_dice(question.roll, answer)
    elif question.kind in ("unit", "units"):
        keys = answer.split(",") if question.kind == "units" else [answer]
        if set(keys) <= set(values):
            return ",".join(f"#{each.id}" for each in seat.board.units.values() if each.key in keys)
        fits = False
    elif question.pointing:
        at, reach = cells.named(answer), question.pointing.reach
        fits = bool(at and reach and reach(at))
    else:
        fits = answer in values if question.kind == "choice" else len(answer) <= limits.NAME
    if not fits:
        raise Declined("That is no answer to this question.")
    return answer


def _are_its_dice(roll: Roll, answer: str) -> bool:
    """A face too many would be taken for somebody else's, and one rolled alone is a peek."""
    faces = split_faces(answer)
    if faces == [ROLL_ONE] * roll.count:
        return True
    typed = faces[:-1] if faces[-1:] == [ROLL_ALL] else faces
    return 0 < len(faces) <= roll.count and all(each.isdigit() for each in typed)
