"""The `task` command, and the questions that complete a task that is half written."""

from typing import Annotated

from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Refusal, quoted
from tracker.engine.meanings import Tone
from tracker.engine.questions import Ask, Choice, Dial, dm_dials, keyed
from tracker.engine.table import Table
from tracker.engine.text import fold, signed
from tracker.rules.shared.traveller.attempts import (
    NO_STAT,
    Attempt,
    read_descriptor,
    read_difficulty,
)
from tracker.rules.shared.traveller.character import AnyTravellerFight, Character
from tracker.rules.shared.traveller.notation import STATS, scores
from tracker.rules.shared.traveller.throws import ROLL, Term

_SKILL = Ask("skill", "the skill", players=True)
_STAT = Ask("stat", "the governing stat, if the descriptor leaves it out", players=True)
_DIFFICULTY = Ask("difficulty", "its name, if the descriptor leaves it out")
_STAT_KEYS = dict(zip(STATS, "sdeiuop", strict=True))
_FORM = "Write SKILL/STAT/DIFFICULTY, such as Medical/EDU/+3, Pilot/DEX/routine or Zero-G/-/10+."


def _explain(table: Table, actor: Character | None, text: str) -> str:
    """The chance of what has been typed so far, or what is wrong with it."""
    if actor is None or not text.strip():
        return "A skill, or a whole task such as Medical/EDU/+3"
    try:
        skill, stat, difficulty = read_descriptor(text, actor.book)
        level, name = actor.skill(skill)
        if stat is None:
            return f"{name or 'No skill'}-{level}. The stat and difficulty come next."
        attempt = Attempt(actor, skill, stat, difficulty or (0, ""))
    except Refusal as refusal:
        return str(refusal)
    return f"{attempt.shown(40)}: {attempt.chance}"


def _ask_skill(table: Table, actor: Character) -> str:
    table.must_ask(f"Say which task. {_FORM}")
    choices = keyed(Choice(name, f"{name}-{level}") for name, level in actor.skills.items())
    choices.append(Choice(NO_STAT, "no skill", "-"))
    dials = [Dial("/", "type another", asks="descriptor")]
    return table.choose(_SKILL, f"{actor.name} tries which skill?", choices, dials=dials)


def _stats(table: Table, actor: Character | None) -> list[Choice]:
    held = {stat: actor.stat(stat) for stat in scores(actor.upp)} if actor else {}
    choices = [Choice(stat, f"{stat} {score}", _STAT_KEYS[stat]) for stat, score in held.items()]
    return [*choices, Choice("none", key="n")]


def _usual_stat(fight: AnyTravellerFight, actor: Character, skill: str) -> str | None:
    """That of its last task, or else the book's."""
    listed = (stat for name, stat in fight.book.governs.items() if fold(name) == fold(skill))
    usual = fight.governors.get(fold(skill)) or next(listed, None)
    return usual if usual in scores(actor.upp) else None


def _stat_dial(stat: str) -> Dial:
    return Dial("/", "stat" if stat == NO_STAT else f"not {stat}", asks="stat")


def _ask_stat(fight: AnyTravellerFight, table: Table, actor: Character, skill: str) -> str:
    prompt = f"{skill or 'The task'}: which stat governs it?"
    stat = table.choose(_STAT, prompt, _stats(table, actor), _usual_stat(fight, actor, skill))
    return NO_STAT if stat == "none" else stat


def _ask_difficulty(table: Table, actor: Character, skill: str, stat: str, dm: int) -> Term:
    choices = []
    for name, value in actor.book.difficulties.items():
        attempt = Attempt(actor, skill, stat, (value + dm, name))
        choices.append(Choice(name, f"{name} {attempt.chance}", detail=signed(value)))
    prompt = f"{skill or '-'}/{stat}: how hard is it?"
    return read_difficulty(
        table.choose(_DIFFICULTY, prompt, keyed(choices), "standard", dials=[_stat_dial(stat)]),
        actor.book,
    )


_GOVERNOR = Arg("Which stat governs it?", choices=_stats, metavar="STAT")
_DESCRIPTOR = Arg(
    "{actor} tries which skill?",
    choices=lambda table, actor: [Choice(name) for name in (actor.skills if actor else ())],
    free=True,
    rest=True,
    explain=_explain,
    metavar="SKILL/STAT/DM",
)


@command("task", key="t", asks=(ROLL,), away=True, players=Players("descriptor", "stat"))
def task(
    fight: AnyTravellerFight,
    table: Table,
    actor: Annotated[Character, Arg("Who tries a task?")],
    descriptor: Annotated[str, _DESCRIPTOR] = "",
    *,
    stat: Annotated[str, _GOVERNOR] = "",
    dm: int = 0,
    no_ability: bool = False,
) -> None:
    """Throw 2D + skill + difficulty + natural ability for 8+, in anyone's turn."""
    skill, written, difficulty = read_descriptor(descriptor or _ask_skill(table, actor), fight.book)
    if difficulty is None:
        table.must_ask(f"{quoted(descriptor)} is not a whole task. {_FORM}")
    usual = _usual_stat(fight, actor, skill) if table.guided else None
    stat = (
        stat.replace("none", NO_STAT) or written or usual or _ask_stat(fight, table, actor, skill)
    )
    governor = NO_STAT if no_ability else stat
    difficulty = difficulty or _ask_difficulty(table, actor, skill, governor, dm)
    attempt = Attempt(actor, skill, governor, difficulty, (dm, "DM"))

    dials = [*dm_dials(dm), _stat_dial(stat)]
    if stat != NO_STAT:
        label = "ability off" if no_ability else "ability on"
        dials.append(Dial("a", label, {"no_ability": not no_ability}))
        fight.governors[fold(skill)] = stat
    total, success = attempt.throw(table, actor.name, dials)

    outcome = "success" if success else "failure"
    tries = f"{actor.name} tries {actor.skill(skill)[1] or 'a task'}"
    text, public = f"{tries}: {total}, {outcome}.", f"{tries}: {outcome}."
    tone: Tone = "good" if outcome == "success" else "warn"
    table.say(text, tone=tone, public=public, own=actor.for_its_side(text), about=[actor])
