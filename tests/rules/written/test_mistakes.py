"""A mistake in a game is caught as it is read, with its line, and never first at the table."""

import random
import re
from contextlib import suppress

import pytest

from tests.faults.fights import LONG
from tests.support import Game
from tracker.engine.data_files import data_folder
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.writing import to_yaml
from tracker.rules import read_rules

GAME = """\
numbers: {bonus: 2}
fields:
  brawn: 1
  stance: [standing, prone]
pools:
  grit: 8
weapon: {damage: dice}
values:
  might: brawn * 2
statuses:
  floored: {if: grit is 0, out: down}
turns:
  initiative: d6 + brawn
effects:
  brace: {takes: {force: number}, do: change grit by force}
actions:
  attack:
    cost: 1 grit
    to hit: 2d6 + might
    needs: 8
    hit: deal target weapon.damage
show: {health: [grit]}
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("fields:", "feilds:", 2, "Did you mean fields?"),
        ("brawn: 1", "brawn: strong", 3, "Unknown kind 'strong'"),
        (
            "brawn: 1",
            "brawn: {default: 1, about: how strong, and how big}",
            3,
            "a comma ends a value",
        ),
        ("brawn: 1", "side: 1", 3, "side has a meaning already"),
        ("brawn: 1", "2nd wind: 1", 3, "cannot be a name"),
        ("[standing, prone]", "[prone, Prone]", 4, "the same word twice"),
        ("grit: 8", "grit: {full: 8, refill: day}", 6, "Unknown refill 'day'"),
        ("grit: 8", "brawn: 8", 6, "brawn has a meaning already"),
        ("{damage: dice}", "{ammo: 3}", 7, "has it already"),
        ("brawn * 2", "brwan * 2", 9, "Did you mean brawn?"),
        ("brawn * 2", "heft\n  heft: might", 10, "depend on each other"),
        ("brawn * 2", "d6", 9, "Dice cannot stand here"),
        ("brawn * 2", "stance is seated", 9, "Unknown word 'seated'"),
        (", out: down", "", 11, "No status takes a unit out"),
        ("d6 + brawn", "d6 + stance", 13, "is a word, and dice or a number"),
        ("d6 + brawn", "d1", 13, "A die has 2 to"),
        ("change grit", "change grot", 15, "Did you mean grit?"),
        ("  attack:", "  next:", 17, "a command of the tracker's"),
        ("  attack:", "  heal:", 17, "a section of its own"),
        ("cost: 1 grit", "cost: 1 ap", 18, "Unknown pool 'ap'"),
        ("cost: 1 grit", "key: n", 18, "That key is not free"),
        ("2d6 + might", "2d6 + might counting 5", 19, "and dice are needed"),
        ("    needs: 8\n", "", 19, "either needs"),
        ("needs: 8", "needs: target.guard", 20, "Unknown value of a unit 'guard'"),
        ("    hit: deal", "    pass: deal", 21, "pass is not for to hit"),
        ("    hit: deal", "    on hit: deal", 21, "without the on"),
        ("deal target weapon.damage", "target braces", 21, "The effect comes first"),
        ("deal target", "dael target", 21, "Did you mean deal?"),
        ("deal target", "deal attacker", 21, "There is no attacker"),
        ("deal target weapon.damage", "brace target", 21, "brace needs force"),
        ("[grit]", "[girt]", 22, "Did you mean grit?"),
    ],
)
def test_a_mistake_names_its_line_and_cause(right, wrong, line, words):
    assert right in GAME
    text = GAME.replace(right, wrong)
    with pytest.raises(Malformed, match=re.escape(words)) as caught:
        read_rules("mine", parse_yaml(text))
    assert caught.value.line == line


def test_values_that_double_at_each_step_are_refused_at_once():
    values = "".join(f"  v{n + 1}: v{n} + v{n}\n" for n in range(60))
    with pytest.raises(Malformed, match="written out"):
        read_rules("mine", parse_yaml(GAME.replace("values:\n", f"values:\n  v0: 1\n{values}")))


ODD = ["", "0", "-1", "yes", "none", "d6", "[]", "{}", "[a, b]", "{a: b}", "hp", "it", "target"]
ODD += ["weapon", "99999999999", "1.5", "table", "list", "unit", '"{it}"', "range", "é", "a b"]


def garbled(text, chance):
    """With one value, word or line changed."""
    lines = text.splitlines()
    at = chance.choice([n for n, line in enumerate(lines) if ":" in line and "#" not in line])
    words, luck = re.findall(r"[\w.]+", text), chance.random()
    if luck < 0.4:
        lines[at] = f"{lines[at].partition(':')[0]}: {chance.choice(ODD)}"
    elif luck < 0.9:
        word = chance.choice(list(re.finditer(r"[\w.]+", lines[at])))
        new = chance.choice(chance.choice([words, ODD]))
        lines[at] = lines[at][: word.start()] + new + lines[at][word.end() :]
    else:
        del lines[at]
    return "\n".join(lines)


@pytest.mark.parametrize("name", ["cepheus", "fifth"])
def test_a_garbled_game_is_refused_or_plays(name):
    chance, played = random.Random(name), 0
    text = (data_folder(name) / "game.yaml").read_text(encoding="utf-8")
    text, library = text.split("\nreference:")[0], text[text.index("\nlibrary:") :]
    sample = parse_yaml(next((data_folder(name) / "samples").iterdir()).read_text(encoding="utf-8"))
    for _ in range(2_000 if LONG else 80):
        with suppress(Refusal):
            game = Game(to_yaml({**sample, "game": parse_yaml(garbled(text, chance) + library)}))
            for line in ["auto"] * 5 + ["damage #u1 30", "heal #u1 2", "round", "rest #u1 for=1d"]:
                game.do(line)
            assert all(game.board().sheet(unit) is not None for unit in game.fight.units)
            played += 1
    assert played > 3
