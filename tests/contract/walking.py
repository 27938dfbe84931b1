"""A random GM, who presses any key and gives any answer."""

from tracker.engine.errors import Refusal
from tracker.engine.fields import specs
from tracker.engine.order import Order
from tracker.engine.questions import ROLL_ONE, reference
from tracker.files.shipped import samples

SAMPLES = samples()
SAMPLE_IDS = [f"{sample.rules}-{sample.id}" for sample in SAMPLES]
TEXTS = ["1", "2", "3", "2D", "dazed", "4sq", "10", "x", "[/b]", ""]


def any_command(chance, rules, fight):
    """An order as a key would begin it, or a typed correction."""
    units = list(fight.everyone.values())
    luck = chance.random()
    if luck < 0.25:
        return Order("next" if fight.round_over else "auto")
    if luck < 0.35 and units:
        fields = [spec.name for spec in specs(rules.unit_type).values()] + list(rules.settings)
        value = chance.choice(["0", "1", "2", "7", "yes", "no", "none", *fight.sides])
        return f'set {reference(chance.choice(units))} {chance.choice(fields)}="{value}"'
    options = [spec for spec in specs(type(fight.options)).values() if spec.choices]
    if luck < 0.39 and options:
        spec = chance.choice(options)
        return f"option {spec.name} {chance.choice(spec.choices)}"
    pool = rules.own_commands if luck < 0.8 else list(rules.commands.values())
    verb = chance.choice([each.verb for each in pool if each.verb not in ("undo", "redo")])
    return Order(verb, forced=chance.random() < 0.15, guided=True)


def any_answer(chance, question, board):
    if question.roll:
        return chance.choice([ROLL_ONE, str(chance.randint(1, question.roll.sides))])
    if question.kind == "place":
        column, row = (max(0, at + chance.randint(-1, 1)) for at in question.pointing.start)
        return board.map.name((column, row))
    if question.choices and chance.random() < 0.9:
        return chance.choice(question.choices).value
    if question.default is not None and chance.random() < 0.5:
        return question.default
    return str(chance.randint(0, 6)) if question.kind == "number" else chance.choice(TEXTS)


def steps(chance, encounter):
    """Yield after each step of one command. A refusal ends it, and must change nothing."""
    act = lambda: encounter.do(any_command(chance, encounter.rules, encounter.fight))  # noqa: E731
    while True:
        before = encounter.save.read()
        try:
            act()
        except Refusal as refusal:
            assert str(refusal)
            assert encounter.save.read() == before
            return
        yield
        if encounter.waiting is None:
            return
        question = encounter.waiting.question
        if question.dials and chance.random() < 0.3:
            dial = chance.choice(question.dials)
            act = lambda dial=dial: encounter.turn_dial(dial)  # noqa: E731
        else:
            answer = any_answer(chance, question, encounter.board())
            act = lambda answer=answer: encounter.answer(answer)  # noqa: E731
