"""Two fights that differ only in what a side has not seen look the same to it."""

import random
import re

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.support import Game, everything_seen
from tracker.engine.errors import Refusal
from tracker.engine.meanings import HexMap, SquareMap
from tracker.engine.questions import reference

pytestmark = pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)


def secret(chance, rules, number):
    return chance.choice(
        [
            f"note plan {chance.random()}",
            f'set Lurker{number} notes="{chance.random()}"',
            f"condition Lurker{number} c{chance.randint(1, 9)} dm={chance.randint(-2, 2)}",
            f"damage Lurker{number} {chance.randint(0, 2)}",
            f"heal Lurker{number} 1",
            f"set Lurker{number} tactic={chance.choice(list(rules.tactics))}",
            "roll 3d6",
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_what_befalls_hidden_units_is_never_seen(sample, seed):
    games = [Game(sample.path.read_text()) for _ in range(2)]
    players, *_, enemy = games[0].fight.sides
    shared = random.Random(seed)
    privates = [random.Random(seed + 100), random.Random(seed + 200)]
    for game in games:
        game.do(f'add Lurker count=2 side="{enemy}" hidden=yes')
    for _ in range(25):
        unit = reference(shared.choice(list(games[0].fight.units.values())[:-2]))
        line = shared.choice(["round", f"damage {unit} 1", f"condition {unit} dazed rounds=2"])
        draws = shared.randrange(10**6)
        for game, private in zip(games, privates, strict=True):
            game.do(secret(private, game.rules, private.randint(1, 2)))
            game.fight.draws = draws  # the dice that both fights roll in the open fall alike
            game.do(line)
        assert everything_seen(games[0], players) == everything_seen(games[1], players)
    assert "Lurker" not in str(everything_seen(games[0], players))
    assert games[0].log() != games[1].log()


def test_a_secret_condition_is_never_seen(sample):
    plain, cursed = (Game(sample.path.read_text()) for _ in range(2))
    players = plain.fight.players
    cursed.do(*(f'condition "{side}" cursed rounds=1 secret' for side in cursed.fight.sides))
    for _ in range(2):
        assert everything_seen(cursed, players) == everything_seen(plain, players)
        plain.do("round")
        cursed.do("round")
    assert any("no longer cursed" in line for line in cursed.log())


def test_a_secret_modifier_is_in_no_sum_that_a_side_reads(sample):
    game = Game(sample.path.read_text())
    sides = game.fight.sides
    game.do(*(f'condition "{side}" cursed dm=-1 secret' for side in sides))
    someone, tasks = f"#{next(iter(game.fight.units))}", {"check": "recon", "task": "Recon/INT/0"}
    for verb in set(tasks) & set(game.rules.commands):
        game.do(f"{someone}: {verb} {'10 average' if sample.rules == 'tne' else tasks[verb]}")
    for _ in range(40):
        game.do("next" if game.fight.round_over else "auto")
    assert not any("secret" in line for side in sides for line in game.log(side))
    assert sum("secret" in line for line in game.log()) > len(game.fight.units) or (
        game.fight.options.mode == "pools"
    )


def test_a_secret_modifier_hides_no_deed_from_a_side(sample):
    """One that another cancels changes no die, so the two fights go alike."""
    logs = []
    for dm in 0, 1:
        game = Game(sample.path.read_text())
        side = game.fight.sides[0]
        game.do(f'condition "{side}" up dm={dm} secret', f'condition "{side}" down dm={-dm} secret')
        for _ in range(60):
            game.do("next" if game.fight.round_over else "auto")
        logs.append([line for line in game.log(side) if line[0] != " "])  # the rest is working
    assert len(logs[0]) == len(logs[1])


def test_an_enemy_is_words_until_the_gm_opens_its_numbers(sample):
    game = Game(sample.path.read_text())
    players = game.fight.sides[0]
    for _ in range(600):
        board = game.board(players)
        enemies = [each for each in board.units.values() if each.side != players]
        assert not any(game.pools(each.name, players) or board.sheet(each.id) for each in enemies)
        seen = [e for e in enemies if game.rules.sees(game.fight, players, game.fight.units[e.id])]
        if seen:
            break
        game.do("next" if game.fight.round_over else "auto")
    game.do(f"reveal #{seen[0].id} pools")
    assert (
        game.pools(seen[0].name, players).keys()
        == game.pools(game.fight.units[seen[0].id].name).keys()
    )


def test_a_hidden_unit_never_holds_the_players_turn_marker(sample):
    game = Game(sample.path.read_text())
    players, *_, enemy = game.fight.sides
    game.do(f'add Lurker side="{enemy}" hidden=yes')
    for _ in range(30):
        assert "Lurker" not in str(everything_seen(game, players))
        try:
            game.do("next")
        except Refusal as refusal:
            pytest.fail(f"next was refused: {refusal}")


def near(game):
    """A place in the players' view. Left to the tracker, it would be one that nobody is in."""
    return {HexMap: "at=D4", SquareMap: "at=!J3"}.get(type(game.board().map), "")


def out_of_sight(game, enemy):
    """Lurkers 1 to 3: dark where the game has darkness, and otherwise hidden."""
    if game.rules.has_field("dark"):
        game.do(f'add Lurker count=3 side="{enemy}"', "set Lurker 1, Lurker 2, Lurker 3 dark=yes")
    else:
        game.do(f'add Lurker count=3 side="{enemy}" hidden=yes')
    return list(game.fight.units)[-3:]


def correction(chance, lurkers, enemy):
    someone = f"#{chance.choice(lurkers)}"
    return chance.choice(
        [
            f"rename {someone} Assassin {chance.randint(1, 999)}",
            f"set {someone} name=Shade{chance.randint(1, 999)}",
            f'set {someone} side="{chance.choice([enemy, "cult"])}"',
            f"remove {someone}",
            f'add Stranger count={chance.randint(1, 2)} side="{enemy}" hidden=yes',
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_gms_corrections_of_the_unseen_are_never_seen(sample, seed):
    games = [Game(sample.path.read_text()) for _ in range(2)]
    players, *_, enemy = games[0].fight.sides
    lurkers = [out_of_sight(game, enemy) for game in games]
    shared, private = random.Random(seed), random.Random(seed + 100)
    for turn in range(16):
        if left := [each for each in lurkers[0] if each in games[0].fight.units]:
            games[0].do(correction(private, left, enemy))
        line = shared.choice(
            [f'add Stranger side="{enemy}" {near(games[0])}', f'condition "{players}" c{turn}']
        )
        for game in games:
            game.fight.draws = turn * 100
            game.do(line)
        one, other = (by_name(game, players) for game in games)
        assert one == other
    assert not {"Assassin", "Shade", "cult"} & set(re.findall("[A-Za-z]+", str(one)))
    assert games[0].json()["units"] != games[1].json()["units"]


def by_name(game, side):
    """Without the ids, which only the GM's program has."""
    names = {key: each.name for key, each in game.board(side).units.items()}
    return re.sub(r"'(u[0-9]+)'", lambda match: names[match[1]], str(everything_seen(game, side)))


def test_a_number_does_not_betray_hidden_namesakes(sample):
    alone, among = (Game(sample.path.read_text()) for _ in range(2))
    players, *_, enemy = alone.fight.sides
    alone.do(f'add Cultist side="{enemy}" hidden=yes {near(alone)}', "reveal Cultist")
    among.do(f'add Cultist count=3 side="{enemy}" hidden=yes {near(alone)}', "reveal Cultist 3")
    for game, name in (alone, "Cultist"), (among, "Cultist 3"):
        game.do(f'condition "{name}" dazed', f'add Cultist side="{enemy}" {near(game)}')
    assert [line for line in among.log(players) if "Cultist" in line] == [
        line for line in alone.log(players) if "Cultist" in line
    ]
    assert sorted(each.name for each in among.board(players).units.values()) == sorted(
        each.name for each in alone.board(players).units.values()
    )
    if "Cultist" in str(among.json(players)):
        assert among.unit("Cultist 3")["known_as"] == ["Cultist"]


@pytest.mark.parametrize("going", ['remove "{}"', 'set "{}" side=elsewhere'])
def test_a_side_with_no_units_learns_nothing_new(sample, going):
    game = Game(sample.path.read_text())
    players, *_, enemy = game.fight.sides
    veil = "cloaked" if game.rules.has_field("cloaked") else "hidden"
    game.do(f'add Wraith side="{enemy}" {veil}=yes')
    known = set(game.board(players).units)
    game.do(going.format(players), f'add Spectre side="{enemy}" {veil}=yes', "round")
    assert set(game.board(players).units) <= known
    assert not re.search("Wraith|Spectre", str(everything_seen(game, players)))
    assert game.json("never here")["units"] == game.log("never here") == []
