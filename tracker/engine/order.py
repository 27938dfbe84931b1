"""A command as given so far, and the tape of its answers.

An order is plain text throughout, so it can be saved mid-question.
"""

from collections import deque
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tracker.engine.dice import split_faces
from tracker.engine.questions import ROLL_ALL, ROLL_ONE, TOTAL, Question, reference
from tracker.engine.state import Record, Unit
from tracker.engine.text import clean

FIELD_MARK = "."  # begins the name of an argument that is a FIELD=VALUE
ASK = "\0"  # before an argument's value: ask for it again. No typed line can hold this.
_NOTHING = ASK  # on the tape: nobody was asked here


class Order(Record):
    verb: str
    actor: str | None = None
    arguments: dict[str, str] = {}
    answers: dict[str, list[str]] = {}  # the tape: what was said to each question, in turn
    forced: bool = False  # the GM's `!`
    guided: bool = False  # begun by a key, so even what a typed line would assume is asked
    author: str = ""  # the id of the unit whose player gave it, if not the GM
    seated: list[str] = []  # the units that players held as it began, which decide for themselves
    consulted: bool = False  # in a player's order, the GM's units ask before they take a default
    # Once it is done: its answers that are rolls, and which faces of each the tracker rolled.
    dice: dict[str, list[int]] = {}
    # And each roll in turn: its key, its number of faces, and how many lines were logged by then.
    rolls: list[tuple[str, int, int]] = []

    def answering(self, question: Question, answer: str) -> "Order":
        if question.fills == "actor":
            return replace(self, actor=answer)
        if question.fills == "argument":
            # One who is caught alone is named twice, to be still a list: see kit.is_listed.
            alone = question.several and answer and "," not in answer
            return self.setting({question.key: f"{answer},{answer}" if alone else answer})
        gaps = [ROLL_ONE if question.roll else _NOTHING] * question.passed_over
        tape = [*self.answers.get(question.key, []), *gaps, answer]
        return replace(self, answers={**self.answers, question.key: tape})

    def setting(self, values: Mapping[str, object]) -> "Order":
        spelled = {name: _spell(value) for name, value in values.items()}
        return replace(self, arguments={**self.arguments, **spelled})

    def asking(self, name: str) -> "Order":
        return self.setting({name: ASK + self.arguments.get(name, "")})

    def overruled(self) -> "Order":
        return replace(self, forced=True)

    def reworded(self, change: Callable[[str], str]) -> "Order":
        """With each of its texts changed."""
        return replace(
            self,
            actor=self.actor and change(self.actor),
            arguments={name: change(text) for name, text in self.arguments.items()},
            answers={key: list(map(change, tape)) for key, tape in self.answers.items()},
        )

    def cleaned(self) -> "Order":
        """As plain text, whether it came from a form, an import or another machine."""
        arguments = {clean(name): text for name, text in self.arguments.items()}
        order = replace(self, verb=clean(self.verb), arguments=arguments)
        return order.reworded(lambda text: ASK * text.startswith(ASK) + clean(text.lstrip(ASK)))


def make_order(verb: str, actor: Unit | None = None, /, **arguments: object) -> Order:
    """An order built in code, as a tactic does. Arguments go by the handler's parameter names."""
    for name, value in arguments.items():
        if type(value) is not str:
            arguments[name] = _spell(value)
    return Order(verb, reference(actor) if actor else None, arguments)  # type: ignore[arg-type]


def _spell(value: object) -> str:
    if isinstance(value, Unit):
        return reference(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


class Tape:
    """An order's answers, read in the order that its questions come.

    Some rules take an answer if one was typed, but never ask. Each time that one goes without, it
    leaves a gap, or it would take the answer to a later question when the order is run again.
    """

    def __init__(self, answers: Mapping[str, list[str]]) -> None:
        self._answers = {key: deque(given) for key, given in answers.items()}
        self._faces: dict[str, deque[str]] = {}
        self.rolls_the_rest = False
        self.gaps: dict[str, int] = {}

    def answer(self, key: str) -> str | None:
        """For a rule that will not ask."""
        if not (queue := self._answers.get(key)):
            self.pass_over(key)
            return None
        return None if (given := queue.popleft()) == _NOTHING else given

    def reply(self, key: str) -> str | None:
        """For one that will."""
        queue = self._answers.get(key)
        while queue:
            if (given := queue.popleft()) != _NOTHING:
                return given
        return None

    def pass_over(self, key: str) -> None:
        self.gaps[key] = self.gaps.get(key, 0) + 1

    def _faces_of(self, key: str) -> deque[str]:
        if key not in self._faces:
            self._faces[key] = deque(split_faces(" ".join(self._answers.get(key, ()))))
        return self._faces[key]

    def total(self, key: str) -> str | None:
        """If that is what comes next, in place of faces."""
        faces = self._faces_of(key)
        return faces.popleft() if faces and faces[0].startswith(TOTAL) else None

    def face(self, key: str) -> str | None:
        faces = self._faces_of(key)
        face = faces.popleft() if faces else None
        if face == ROLL_ALL:
            self.rolls_the_rest = True
            return ROLL_ONE
        return face

    def repeat_words(self, times: int) -> None:
        """Let a one-word answer, such as a hit location, stand for each of several units."""
        for queue in self._answers.values():
            if len(queue) == 1 and queue[0].replace("-", "").isalpha():
                queue *= times

    def left_over(self) -> dict[str, list[str]]:
        """Faces beyond those that their roll needed."""
        rest = {
            key: [face for face in faces if face.isdigit()] for key, faces in self._faces.items()
        }
        return {key: faces for key, faces in rest.items() if faces}
