"""Two fights that differ only in what the crew has not seen look the same to it."""

import random

import pytest

from tests.rules.d10.fights import CONCEALED, duel, field, sheet, unit
from tracker.space import cells
from tracker.space.hexes import geometry as hexes

UNSEEN = ["Shade", "Ghost"]


def seen_by_crew(game):
    board = game.board("crew")
    rows = [(board.row(each), board.sheet(each)) for each in board.units]
    chart = board.map and [
        [board.map.cell((column, row)) for column in range(board.map.columns)]
        for row in range(board.map.rows)
    ]
    return (
        board.to_json(),
        board.order,
        board.choosing,
        board.situation,
        rows,
        chart,
        game.log("crew"),
    )


def start(private, mapped, theatre):
    """Ana and Cy face Bo. Shade has gone dark, and Ghost has been cloaked from the start."""

    def at(name):
        return {"at": name} if mapped else {}

    scenario = {"options": {"theatre": theatre}, "range": 40}
    if mapped:
        marks = {f"{private.choice('LMN')}{private.randint(1, 6)}": each for each in "#~7"}
        scenario |= {"map": field(private.randint(14, 20), 6, **marks), "offing": 8}
    more = [
        unit("Cy", "crew", **CONCEALED, **at("A2")),
        unit("Shade", "raiders", **CONCEALED, **at("G3"), recon=private.randint(2, 5)),
        unit("Ghost", "raiders", cloaked=True, **at(private.choice(["H2", "J5"]))),
    ]
    game = duel({"op": 99, **at("B3")}, {"op": 99, **at("E3")}, more, **scenario)
    return game.do("round", "round", "round", "set Cy dark=no")


def secret_batch(private, game, name):
    mover = next(each for each in game.fight.units.values() if each.name == name)
    moves = ["move side", "move toward", "move away"]
    if game.fight.map:
        open_hexes = game.fight.terrain.passable
        steps = [each for each in hexes.neighbours(mover.hex) if cells.holds(open_hexes, each)]
        moves = [f"move to {cells.name(each)}" for each in steps if cells.place(each)[0] > 4]
    return "!" + private.choice([*moves, "recon Cy roll=10", "hold"])


def secret_aside(private):
    name = private.choice(UNSEEN)
    return private.choice(
        [
            f"lines {name} op={private.randint(0, 3)}",
            f"set {name} hp={private.randint(1, 3)}",
            f"{name}: check recon",
            f"set Bo op={private.randint(50, 99)} weapon={private.randint(7, 9)}",
        ]
    )


def open_attack(shared, private, game):
    """The face and the outcome are seen. The modifiers behind them are not."""
    target = "Ana" if game.active == "Bo" else "Bo"
    return f"attack {target} roll={shared.choice([1, 2, 10])} dm={private.randint(-1, 0)} surprise"


@pytest.mark.parametrize("theatre", ["planet", "space"])
@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_unseen_leaves_no_mark(seed, mapped, theatre):
    def play(private):
        shared, game = random.Random(seed), start(private, mapped, theatre)
        game.do("Ana: attack Bo roll=10", "round")
        for _ in range(5):
            first, second = private.sample(UNSEEN, 2)
            for step in ["open", "open", first, second]:
                game.do(secret_aside(private))
                if step == "open":
                    game.do(open_attack(shared, private, game))
                else:
                    game.do(f"pick {step}")
                    yield seen_by_crew(game)
                    game.do(secret_batch(private, game, step))
                yield seen_by_crew(game)
            game.do("round")
        logs.append(game.log())

    logs = []
    for one, other in zip(
        play(random.Random(seed + 10)), play(random.Random(seed + 20)), strict=True
    ):
        assert one == other
        assert "Ghost" not in str(one)
    assert logs[0] != logs[1]


def test_an_unseen_attacker_is_not_named():
    game = duel(bo={"cloaked": True}, options={"theatre": "space"}).do("Bo: attack Ana roll=2")
    assert "Someone unseen surprises Ana. Rolled 2: hit." in game.log("crew")
    assert "Bo" not in str(seen_by_crew(game))


def test_a_sides_own_recon_does_not_tell_it_that_the_target_moved():
    games = [duel(bo=CONCEALED).do("round", "round", "round") for _ in range(2)]
    games[0].do("Bo: move side")
    one, other = (seen_by_crew(game.do("Ana: recon Bo roll=9")) for game in games)
    assert one == other


def test_a_cloaked_arrival_is_not_announced():
    game = duel().do("add Ghost side=raiders cloaked=yes", "add Di side=raiders")
    assert game.log("crew") == ["Round 1", "Di arrives."]


def test_a_side_cannot_tell_from_its_ap_that_an_unseen_enemy_is_near():
    games = [duel(bo={"cloaked": True}, offing=3) for _ in range(2)]
    games[0].do("Bo: move away")
    assert games[0].do("round").pools("Ana") != games[1].do("round").pools("Ana")
    assert seen_by_crew(games[0]) == seen_by_crew(games[1])


def test_a_secret_condition_does_not_show_in_a_sides_skills():
    game = duel().do("condition Ana cursed dm=-2 secret")
    assert (sheet(game, "Ana")["recon"], sheet(game, "Ana", "crew")["recon"]) == ("5, now 3", "5")


def test_a_side_reads_the_face_and_outcome_of_a_roll_that_has_a_secret_modifier():
    game = duel().do("condition Ana cursed dm=-2 secret", "Ana: check recon roll=4")
    assert "−2 cursed (secret)" in game.said
    assert game.log("crew")[-1] == "Ana checks recon. Rolled 4: failure."


def test_the_gm_is_told_when_narration_is_reworded_for_a_side():
    game = duel().do("set Ana alias=Stranger", "tell Ana waves.")
    assert "that reads: Stranger waves." in game.said


def test_a_part_of_a_masked_name_is_not_narrated_unawares():
    game = duel().do('set Ana name="Captain Voss" alias=Shape')
    assert "Voss gives away Captain Voss" in game.refusal("tell Voss grins.")
    assert "GM's ruling" in game.do("!tell Voss grins.").said


def test_a_side_is_told_who_has_been_unmasked():
    game = duel().do("set Ana alias=Shape")
    other = game.fight.sides[1]
    assert game.do("set Ana alias=none").log(other)[-1] == "Shape is Ana."
