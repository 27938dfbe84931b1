"""Tasks: a d20 at or under an asset, scaled by the difficulty."""

from functools import partial
from typing import Annotated, NamedTuple, cast

from tracker.engine import moments
from tracker.engine.arithmetic import Sum
from tracker.engine.commands import Arg, Players, command
from tracker.engine.moments import Rolled, Verdict
from tracker.engine.questions import Ask, Choice, Dial, Told, keyed, modifier_dial
from tracker.engine.table import Table
from tracker.engine.text import match_word, read_int
from tracker.rules.tne.actions import report
from tracker.rules.tne.character import Character
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import DIFFICULTIES, Difficulty, Tables

ROLL = Ask("roll", "the d20s", sides=20, players=True)
_ASSET = Ask("on", "the asset", players=True)
_DIFFICULTY = Ask("level", "the difficulty")
_USUAL: Difficulty = "difficult"
Dm = Annotated[int, Arg("What is added to the target number?")]


class Task(NamedTuple):
    name: str  # the asset's
    asset: int
    difficulty: Difficulty
    shift: int = 0  # levels harder than that
    dm: int = 0

    @property
    def place(self) -> int:
        return DIFFICULTIES.index(self.difficulty) + self.shift


def level_at(place: int) -> Difficulty:
    """Nothing is easier than easy, and a GM who overrules the limit rolls at impossible."""
    return DIFFICULTIES[max(0, min(place, len(DIFFICULTIES) - 1))]


def target_number(name: str, asset: int, difficulty: Difficulty, book: Tables) -> Sum:
    scale = book.difficulties[difficulty]
    total, opening = asset * scale.times // scale.over, f"{name} {asset}"
    return Sum(total, opening if scale.times == scale.over else f"{opening} {scale} = {total}")


def rolled(target: int, face: int) -> Rolled:
    return Rolled(face == 1 or (face <= target and face < 20), face, target - face)


def outcome(target: int, face: int, success: bool, book: Tables) -> str:
    if success:
        return "outstanding" if target - face >= book.margin else "success"
    return "catastrophic" if face - target >= book.margin else "failure"


def _plainly(target: int, book: Tables, face: int) -> str:
    """The outcome, if no trait has a say."""
    return outcome(target, face, rolled(target, face).success, book)


def succeeds(result: str) -> bool:
    return result in ("success", "outstanding")


class Attempt(NamedTuple):
    target: Sum
    face: int
    outcome: str
    verdict: Verdict = Verdict(True)

    @property
    def passed(self) -> bool:
        return succeeds(self.outcome)

    @property
    def working(self) -> str:
        return f"rolled {self.face} against {self.target}"

    def __str__(self) -> str:
        return f"{self.target}. Rolled {self.face}: {self.outcome}."


def difficulty_dials(shift: int, dm: int) -> list[Dial]:
    return [
        Dial("+", "easier", {"shift": shift - 1}),
        Dial("-", "harder", {"shift": shift + 1}),
        modifier_dial(dm),
    ]


def attempt(
    table: Table, unit: Character, doing: str, task: Task, attack: moments.Attempt | None = None
) -> Attempt:
    """Roll the task that a command is about."""
    table.require(task.place < len(DIFFICULTIES), "No task is harder than impossible.")
    check, book = attack or moments.check(table, unit, task.name), unit.book
    target = target_number(task.name, task.asset, level_at(task.place), book)
    own = target.add(task.dm, "DM").extend(unit.modifiers)
    told = Told(f"{doing}: {own}", partial(_plainly, own.total, book))
    needed = target.extend(check.terms).total

    def judge(face: int) -> str:
        return outcome(needed, face, check.foresee(rolled(needed, face)), book)

    dials = difficulty_dials(task.shift, task.dm)[task.place <= 0 :]  # none is easier than easy
    prompt = f"{doing}: {target}"
    told = told if attack else Told(prompt, judge)  # an attack has its target's traits in it
    throw = partial(table.die, ROLL, prompt, judge=judge, dials=dials, by=unit, told=told)
    face, verdict = check.roll(throw, partial(rolled, needed), table)
    result = outcome(needed, face, verdict.success, book)
    table.record(outcome=result, target=needed)
    return Attempt(target, face, result, verdict)


def _assets(unit: Character) -> dict[str, int]:
    attributes = {"str": unit.strength, "agl": unit.agl, "con": unit.con}
    return attributes | {"small-arms": unit.small_arms, "skill": unit.skill} | unit.skills


def _offer_assets(table: Table, actor: Character) -> list[Choice]:
    return [
        Choice(name, detail=str(value)) for name, value in _assets(actor).items() if name != "skill"
    ]


def _read_asset(unit: Character, text: str) -> tuple[str, int]:
    """The name and value of a number, an attribute, a skill, or several joined by +."""
    known, names, total = _assets(unit), [], 0
    for term in [text] if text in known else map(str.strip, text.split("+")):
        if term.lstrip("-").isdigit():
            names.append(term)
            total += read_int(term, "asset", low=0)
        else:
            names.append(match_word("asset", term, known, prefix=True))
            total += known[names[-1]]
    return "asset" if text.isdigit() else "+".join(names), total


def _ask_asset(unit: Character, table: Table) -> str:
    table.must_ask("Say which asset: a number, an attribute, a skill, or a sum such as melee+str.")
    offered = keyed(Choice(each.value) for each in _offer_assets(table, unit))
    choices = [each._replace(label=f"{each} {_assets(unit)[each.value]}") for each in offered]
    dials = [Dial("/", "type a number or a sum", asks="asset")]
    return table.choose(_ASSET, f"{unit.name} rolls on what?", choices, dials=dials)


def _ask_difficulty(unit: Character, name: str, asset: int, table: Table) -> Difficulty:
    if not table.guided:
        return _USUAL
    choices = [
        Choice(each, f"{each} {target_number(name, asset, each, unit.book).total}")
        for each in DIFFICULTIES
    ]
    prompt = f"How hard is it? Each is shown with what {name} {asset} then needs."
    return cast(Difficulty, table.choose(_DIFFICULTY, prompt, keyed(choices), _USUAL))


@command("task", key="t", asks=(ROLL,), away=True, players=Players("asset"))
def task(
    fight: Firefight,
    table: Table,
    actor: Annotated[Character, Arg("Who tries a task?")],
    asset: Annotated[
        str, Arg("{actor}'s asset: a number, attribute or skill?", choices=_offer_assets, free=True)
    ] = "",
    difficulty: Difficulty | None = None,
    *,
    shift: int = 0,
    dm: Dm = 0,
) -> None:
    """Roll a task, at any time. The asset may be a sum, such as melee+str."""
    table.require(not actor.dead, f"{actor.name} is dead.")
    name, value = _read_asset(actor, asset or _ask_asset(actor, table))
    set_task = Task(
        name, value, difficulty or _ask_difficulty(actor, name, value, table), shift, dm
    )
    doing = f"{actor.name}, {level_at(set_task.place)} task"
    tried = attempt(table, actor, doing, set_task)
    report(table, actor, f"{doing}: {tried}", f"{actor.name} tries a task: {tried.outcome}.")
