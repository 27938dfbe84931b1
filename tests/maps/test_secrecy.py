"""A side knows only the ground and the units that it has seen."""

import random
from contextlib import suppress

import pytest

from tests.kit.armoury import HIT, MISS
from tests.maps.decks import DECK, aboard, deck, known, on_squares
from tests.players.phones import Phone, gm_of
from tests.support import Game, everything_seen
from tracker.engine.errors import Refusal
from tracker.engine.meanings import Barrier
from tracker.engine.order import Order

WIDER = "".join(
    line + ("  " if y % 2 else " +") * 3 + "\n" for y, line in enumerate(DECK.splitlines())
).replace("|      ", "|. . . ")


def behind_the_iris(chance):
    at, side = f"{chance.choice('GHI')}{chance.randint(1, 3)}", chance.choice("nes")
    return chance.choice(
        [
            f"map edge {at} {side} {chance.choice(['wall', 'door', 'hatch open', 'none'])}",
            f"map paint {at} {chance.choice('.#_~7')}",
            f"set Cy at={at}",
            f"!Cy: move {at}",
            f"!Cy: {chance.choice(['open', 'close'])} {side}",
            "damage Cy 1",
            f"rename Cy Cy{chance.randint(1, 9)}x",
            f"add Rat side=foes at={at}",
            "flee Cy",
        ]
    )


@on_squares
@pytest.mark.parametrize("explored", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_nothing_that_happens_in_a_room_out_of_sight_is_seen(rules, explored, seed):
    games = [aboard(rules, ("F2", "E1", "I1"), drawing=each) for each in (DECK, WIDER)]
    shared, private, changes = random.Random(seed), random.Random(seed + 50), 0
    for game in games:
        game.do(*["open e", "close e"] * explored)
    for turn in range(25):
        with suppress(Refusal):
            games[0].do(behind_the_iris(private).replace("Cy", "#u3", 1))
            changes += 1
        line = shared.choice(
            [
                f"!Ana: move {shared.choice('DEF')}{shared.choice('23')}",
                "round",
                "damage Bo 1",
                f"!Ana: attack Bo roll={MISS[rules]}",
            ]
        )
        for game in games:
            game.fight.draws = 100 * turn
            with suppress(Refusal):
                game.do(line)
        assert everything_seen(games[0], "crew") == everything_seen(games[1], "crew")
    assert (changes > 10, "Cy" in known(games[0])) == (True, explored)


@on_squares
def test_a_side_keeps_a_mark_where_it_last_saw_a_unit(rules):
    game = aboard(rules).do("open", "close", "set Bo at=F3", "damage Bo 1")
    assert (known(game)["Bo"], game.status("Bo", "crew")[-1]) == ("E2", "out-of-sight")
    assert not game.board("crew").map.token("u2").certain
    assert known(game.do("open"))["Bo"] == "F3"
    assert "Now in view of your side: Bo." in game.log("crew")[-1]


@on_squares
def test_one_who_crosses_a_doorway_is_glimpsed(rules):
    game = aboard(rules, ("A2", "D1", "I1")).do("map edge C2 D2 door open")
    assert "Bo" not in known(game)
    game.do("!Bo: move D3")
    assert known(game)["Bo"] == "D2"
    assert not any("D3" in line for line in game.log("crew"))


@on_squares
def test_the_ground_is_remembered_as_it_was_until_it_is_seen_again(rules):
    game = aboard(rules).do("open", "close", "map edge F2 G2 none", "map paint F1 obstacle")

    def seen():
        ground = game.board("crew").map
        return ground.west((6, 1)), ground.cell((5, 0)).ground, ground.cell((4, 1)).fog

    assert seen() == (Barrier("iris"), "open", True)
    game.do("open")
    assert seen() == (None, "obstacle", False)


@on_squares
def test_the_unconscious_see_nothing_and_the_fallen_are_remembered_as_fallen(rules):
    kill = "damage {} 999" + " location=head" * (rules == "tne")
    game = aboard(rules).do("remove Cy", "open", kill.format("Bo"), "round", "close")
    assert game.board("crew").victor == "crew"
    assert not game.do("open").board("foes").sees("u1")


def test_a_map_that_is_being_drawn_leaves_no_memory():
    game = aboard("ugm").do("map new 9 3", "set Bo at=F1", "map room A1:C3")
    assert (known(game), game.board("crew").map.columns) == ({"Ana": "C2"}, 3)


def test_a_grenade_that_nobody_sees_thrown_is_a_secret():
    game = aboard("snapshot", ("A1", "D1", "I1")).do("!Bo: act throw-grenade at=F3")
    assert game.json("crew")["notices"] == []
    assert not any("renade" in line for line in game.do("round").log("crew"))


@on_squares
@pytest.mark.parametrize("how", ["typed", "written"])
def test_a_side_with_a_chart_knows_all_the_ground_and_nobody_on_it(rules, how):
    game = aboard(rules, charted="crew") if how == "written" else aboard(rules).do("chart crew")
    ground = game.board("crew").map
    assert (ground.columns, ground.cell((7, 1)).ground) == (9, "obstacle")
    assert list(known(game)) == ["Ana"]
    assert game.do("chart").board("crew").map.columns == 3


def test_a_chart_is_of_one_map():
    game = aboard("ugm").do("chart crew", "map new 9 3", "map room A1:C3")
    assert game.board("crew").map.columns < 9


def test_a_player_rolls_a_grenades_damage_only_for_those_whom_they_see():
    gm = gm_of(deck("snapshot", ("A2", "E2", "E1")))
    for line in "set Cy hidden=yes", "map edge C2 D2 none", "!Ana: act throw-grenade at=E2":
        gm.do(line)
    phone, asked = Phone(gm, "Ana"), []
    gm.do("round")
    while gm.waiting:
        question = gm.waiting.question
        if question.to == "u1":
            asked.append(phone.waiting["text"])
        elif asked:
            assert "goes off" in str(phone.waiting)
        gm.answer(" ".join("1" * question.roll.count) if question.roll else question.default)
    assert [text.partition(":")[0] for text in asked] == ["Damage to Bo", "First blood on Bo"]


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom"])
def test_a_players_blast_asks_them_nothing_more_for_catching_the_unseen(rules):
    def questions(lurking_at):
        terms = deck(rules, ("A2", "F2", lurking_at), ".........\n" * 2)
        terms["units"][0]["weapons"].reverse()
        terms["units"][2]["hidden"] = True
        gm = gm_of(terms, lurking_at)
        phone, asked = Phone(gm, "Ana"), []
        phone.play(*["act", "throw-grenade"] if rules == "snapshot" else ["attack"])
        phone.tap("answer", "F2")
        if rules == "snapshot":
            gm.do(Order("round", author="u1"))
        while gm.refresh() or gm.waiting:
            if question := gm.waiting and gm.waiting.question:
                asked += [question.key] * (question.to == "u1")
                face = HIT[rules].split(",")[0] if question.key == "roll" else "1"
                roll = question.roll
                gm.answer(" ".join([face] * roll.count) if roll else question.default)
        return asked

    assert questions("G2") == questions("I1") != []


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom", "cepheus", "fifth"])
def test_those_glimpsed_while_units_were_placed_are_not_counted(rules):
    game = Game({"rules": rules}).do("map new 8 3", "map edge D1:D3 e wall", "party Ana,")
    game.do("add Boarder count=3 side=foes at=H2", "set Ana at=F2", "set Ana at=A2", "!Ana: next")
    game.do("set Boarder 3 at=B2")
    assert [each.name for each in game.board("party").units.values()] == ["Ana", "Boarder"]


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom"])
@pytest.mark.parametrize("goal", ["C1", "D1"])
def test_a_player_walks_into_a_hidden_unit_and_is_not_merely_refused(rules, goal):
    terms = deck(rules, ("A1", "H1", "C1"), "........\n")
    terms["units"][2]["hidden"] = True
    gm = gm_of(terms)
    phone = Phone(gm, "Ana").play("move", goal)
    gm.refresh()
    assert gm.fight.units["u1"].at == "B1" and "run into Cy" in gm.board().reminders[0]
    assert b"stops Ana short" in phone.sent and b"Cy" not in phone.sent
