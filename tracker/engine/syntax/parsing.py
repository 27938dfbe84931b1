"""The command line: `[!][UNIT:] VERB ARGUMENT... [KEY=VALUE...] [FLAG...]`."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tracker.engine import limits
from tracker.engine.commands import Command, Parameter
from tracker.engine.dice import check_count, read_face, split_faces
from tracker.engine.errors import Malformed, nearest, quoted
from tracker.engine.naming import find_unit, named_exactly, take_units
from tracker.engine.order import FIELD_MARK, Order
from tracker.engine.questions import ROLL_ALL, ROLL_ONE, TRAIT_CHOICE, TRAIT_DICE, Ask, reference
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight
from tracker.engine.syntax.words import Word, split_words
from tracker.engine.text import clean, fold

_CELL = re.compile("[A-Za-z]{1,2}[0-9]{1,3}")
_NUMBER = re.compile("[-+−]?[0-9.]+")
_ACTOR = re.compile(r'((?:"[^"]*"|[^:="])+):\s*')


def parse(rules: Rules, fight: AnyFight, line: str) -> Order:
    if len(line) > limits.LINE:
        raise Malformed(f"A command is at most {limits.LINE:,} characters long.")
    forced, actor, rest = split_actor(rules, fight, clean(line))
    verb, _, tail = rest.partition(" ")
    if not verb:
        raise Malformed("The command is empty.")
    if fold(verb) not in rules.commands:
        _explain_missing_verb(rules, fight, rest)
    command = rules.command(verb)
    if actor is not None:
        actor = reference(find_unit(fight, actor, away=command.away))
        if command.actor == "none":
            raise Malformed(f"{command.verb} takes no UNIT: before it. Usage: {command.usage}")
    if command.parameters and command.parameters[0].arg.verbatim:
        text = {command.parameters[0].attribute: tail.strip()} if tail.strip() else {}
        return Order(command.verb, actor, text, forced=forced)
    arguments, answers = _Reader(rules, fight, command).read(split_words(tail))
    return Order(command.verb, actor, arguments, answers, forced)


def _explain_missing_verb(rules: Rules, fight: AnyFight, line: str) -> None:
    """The slips for which the nearest verb would be no help."""
    words = line.split()
    if fold(words[0]) in ("help", "?"):
        raise Malformed(f"The commands are under ? in the app, and in tracker rules {rules.id}.")
    name = " ".join(takewhile(lambda word: fold(word) not in rules.commands, words))
    if (rest := words[len(name.split()) :]) and (unit := named_exactly(fight, name)):
        raise Malformed(f"Put a colon after who acts, as in '{unit.name}: {rest[0]}'.")
    for command in rules.commands.values():
        if command.key == words[0]:
            raise Malformed(f"{command.key} is a key in the app. Typed, it is {command.verb}.")


def split_actor(rules: Rules, fight: AnyFight, line: str) -> tuple[bool, str | None, str]:
    """Whether the line is forced, whom it names before a colon, and the rest."""
    forced = line.startswith("!")
    line = line.removeprefix("!").lstrip()
    if match := _ACTOR.match(line):
        name = (match[1] if named_exactly(fight, match[1]) else match[1].replace('"', "")).strip()
        # `note Danger: gas` is a note, unless somebody is called that.
        if fold(match[1].split()[0]) not in rules.commands or named_exactly(fight, name):
            rest = line[match.end() :]
            return forced or rest.startswith("!"), name, rest.removeprefix("!").lstrip()
    return forced, None, line


class _Reader:
    """Reads the words after one command's verb."""

    def __init__(self, rules: Rules, fight: AnyFight, command: Command) -> None:
        self._rules, self._fight, self._command = rules, fight, command
        parameters = {fold(each.name): each for each in command.parameters}
        self._flags = {key: each for key, each in parameters.items() if each.takes == "flag"}
        wounding = rules.wound_asks if fight.traits else ()
        asks = {
            fold(ask.key): ask
            for ask in (TRAIT_DICE, TRAIT_CHOICE, *wounding, *rules.asks, *command.asks)
        }
        if command.takes_fields:  # there, `name=` is a field like any other
            parameters = {key: each for key, each in parameters.items() if not each.positional}
            asks = {key: ask for key, ask in asks.items() if not rules.has_field(key)}
        self._keys: dict[str, Parameter | Ask] = {**asks, **parameters}

    def read(self, words: list[Word]) -> tuple[dict[str, str], dict[str, list[str]]]:
        """The arguments, and the answers given in advance."""
        words = list(self._with_whole_values(words))
        arguments = self._positionals([word for word in words if not word.key])
        answers: dict[str, list[str]] = {}
        given = {fold(name) for name in arguments}
        for word in (word for word in words if word.key):
            meaning = self._meaning(word.key)
            if isinstance(meaning, Ask):
                _check_faces(meaning, word.text)
                answers.setdefault(meaning.key, []).append(word.text)
                continue
            name = meaning.attribute if meaning else f"{FIELD_MARK}{word.key}"
            if fold(name) in given:
                raise Malformed(f"{word.key} is given twice.")
            given.add(fold(name))
            arguments[name] = word.text
        return arguments, answers

    def _meaning(self, key: str) -> Parameter | Ask | None:
        """None is a unit's field."""
        if key[-1] in "+-" and self._command.verb != "set":
            raise Malformed(f"Only set takes {key[-1]}=. Write {key[:-1]}=VALUE.")
        if fold(key) not in self._keys and not self._command.takes_fields:
            names = [
                each.key if isinstance(each, Ask) else each.name for each in self._keys.values()
            ]
            close = nearest(key, names)
            advice = f"Did you mean {close}?" if close else f"Usage: {self._command.usage}"
            raise Malformed(f"Unknown key {quoted(key)}. {advice}")
        return self._keys.get(fold(key))

    def _with_whole_values(self, words: list[Word]) -> Iterator[Word]:
        """After the arguments, a value needs no quotes: `until=end:Guard 2`, `side=Red team`."""
        leading = list(takewhile(lambda word: not word.key, words))
        trailing = words[len(leading) :]
        if all(word.key for word in trailing) or self._awaits_more(leading):
            yield from words
            return
        yield from leading
        last, *others = trailing
        for word in others:
            if last.key and not word.key and self._continues(last, word):
                last = Word(f"{last.typed} {word.typed}", last.key)
            else:
                yield last
                last = word
        yield last

    def _awaits_more(self, leading: list[Word]) -> bool:
        """Whether these words leave arguments for later ones to give, as in `attack dm=1 Bo`."""
        given = self._positionals(leading)
        waiting = [p for p in self._command.parameters if p.positional and p.attribute not in given]
        waiting = [each for each in waiting if each.arg.or_place not in given]
        return any(each.required or not leading for each in waiting)

    def _continues(self, value: Word, word: Word) -> bool:
        meaning = self._meaning(value.key)
        if isinstance(meaning, Ask) and meaning.sides:
            return word.text.isdigit()
        if isinstance(meaning, Parameter) and meaning.takes in ("number", "flag"):
            return False
        literals = (
            literal for p in self._command.parameters if p.positional for literal in p.literals
        )
        if fold(word.text) in [*self._flags, *map(fold, literals)]:
            return False
        # An answer may never be read, and must not swallow a misspelt flag.
        misspelt = isinstance(meaning, Ask) and nearest(word.text, self._flags)
        return not (misspelt or value.typed.endswith(('"', "}", "]")))

    def _is_flag(self, word: Word) -> bool:
        return not word.in_quotes and fold(word.text) in self._flags

    def _positionals(self, words: list[Word]) -> dict[str, str]:
        waiting = [each for each in self._command.parameters if each.positional]
        arguments = {}
        while words:
            wants_unit = bool(waiting) and waiting[0].takes in ("unit", "units")
            first = words[0]
            if self._is_flag(first) and not (wants_unit and self._begins_a_name(words)):
                arguments[self._flags[fold(first.text)].attribute], words = "yes", words[1:]
            elif not waiting:
                raise self._surplus(first.text)
            elif waiting[0].arg.or_place and self._names_a_cell(first, wants_unit):
                arguments[waiting.pop(0).arg.or_place], words = first.text, words[1:]
            elif wants_unit:
                parameter, typed = waiting.pop(0), " ".join(word.typed for word in words)
                many, whole = parameter.takes == "units", parameter.arg.whole
                units, rest = take_units(self._fight, typed, many=many, whole=whole)
                arguments[parameter.attribute] = ",".join(map(reference, units))
                words = split_words(rest)
            else:
                parameter = waiting.pop(0)
                used = self._reach(words, waiting) if parameter.arg.rest else 1
                arguments[parameter.attribute] = " ".join(word.text for word in words[:used])
                words = words[used:]
        return arguments

    def _reach(self, words: list[Word], later: list[Parameter]) -> int:
        """How many words a text takes: up to a flag, or a last number that a later one wants."""
        used = 1 + len(list(takewhile(lambda word: not self._is_flag(word), words[1:])))
        numbers = [at for at in range(1, used) if _NUMBER.fullmatch(words[at].text)]
        if numbers and later[1:]:  # words follow that number too
            return numbers[0]
        counted = later and used > 1 and _NUMBER.fullmatch(words[used - 1].text)
        return used - bool(counted)

    def _names_a_cell(self, word: Word, or_unit: bool) -> bool:
        """Unless a unit would do, and one goes by that name or key."""
        if not (_CELL.fullmatch(word.text) and self._rules.map(self._fight, None)):
            return False
        keyed = any(unit.key == word.text for unit in self._fight.everyone.values())
        return not (or_unit and (keyed or named_exactly(self._fight, word.text)))

    def _begins_a_name(self, words: list[Word]) -> bool:
        """In `attack Prone man`, the first word is no flag."""
        runs = (" ".join(word.text for word in words[:used]) for used in range(1, 5))
        return any(named_exactly(self._fight, run) for run in runs)

    def _surplus(self, word: str) -> Malformed:
        problem = f"Unexpected {quoted(word)}."
        if flag := nearest(word, (each.name for each in self._flags.values())):
            problem += f" Did you mean {flag}?"
        elif any(
            each.takes == "units" and not each.arg.several for each in self._command.parameters
        ):
            problem += " Several units need commas between them."
        return Malformed(f"{problem} Usage: {self._command.usage}")


def _check_faces(ask: Ask, text: str) -> None:
    """An impossible face is refused even if its roll never comes."""
    faces = split_faces(text)
    if not faces:
        raise Malformed(f"{ask.key}= needs a value: {ask.help}.")
    check_count(len(faces))
    for face in faces if ask.sides else ():
        if face not in (ROLL_ONE, ROLL_ALL) and (face.isdigit() or not ask.named):
            read_face(face, ask.sides or 0)
