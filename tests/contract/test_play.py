"""What holds in every rule set, whatever the GM does."""

import random

import msgspec
import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES, steps
from tests.support import Game, saved
from tracker.encounter import Encounter
from tracker.engine.odds import bands, chances
from tracker.engine.running.invariants import faults

pytestmark = pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)


def draw_everything(encounter):
    for side in [None, *encounter.fight.sides]:
        board = encounter.board(side)
        msgspec.json.encode(board.to_json())
        for unit in board.units:
            board.sheet(unit)


def asked(encounter):
    question = encounter.waiting and encounter.waiting.question
    return question and (question.key, question.prompt, question.choices, question.default)


@pytest.mark.parametrize("seed", range(2))
def test_any_run_keeps_pools_in_range_and_undoes_to_the_start(sample, seed):
    chance, encounter = random.Random(seed), saved(sample.path.read_text(), interactive=True)
    states = [encounter.fight]
    for _ in range(120):
        for _ in steps(chance, encounter):
            if encounter.waiting:
                assert encounter.fight == states[-1]
        if encounter.waiting and encounter.waiting.finished:  # the next command would keep it
            encounter.cancel()
        if encounter.commands_done == len(states):
            states.append(encounter.fight)
            assert list(faults(encounter.rules, encounter.fight)) == []
            draw_everything(encounter)
    assert len(states) > 25
    for state in reversed(states[:-1]):
        encounter.do("undo")
        assert msgspec.json.encode(encounter.fight) == msgspec.json.encode(state)
    encounter.do(f"redo {len(states) - 1}")
    assert msgspec.json.encode(encounter.fight) == msgspec.json.encode(states[-1])


def test_a_restart_at_any_step_resumes_that_very_question(sample):
    chance, encounter = random.Random(7), saved(sample.path.read_text(), interactive=True)
    questions = 0
    for _ in range(50):
        for _ in steps(chance, encounter):
            reopened = Encounter(encounter.save, interactive=True)
            assert reopened.fight == encounter.fight
            assert asked(reopened) == asked(encounter)
            questions += bool(encounter.waiting)
    assert questions > 10


def test_every_row_and_sheet_can_be_drawn_in_the_middle_of_any_command(sample):
    chance, encounter = random.Random(3), saved(sample.path.read_text(), interactive=True)
    rows = []
    for _ in range(120):
        for _ in steps(chance, encounter):
            if encounter.waiting and (midway := encounter.waiting.midway):
                boards = [encounter.board(side, midway) for side in (None, *midway.sides)]
                assert not boards[0].map or boards[0].map.places.keys() <= boards[0].units.keys()
                rows += [(e.row(unit), e.sheet(unit)) for e in boards for unit in e.units]
    assert rows


def test_no_answer_changes_what_the_gm_has_already_been_told(sample):
    chance, encounter = random.Random(5), saved(sample.path.read_text(), interactive=True)
    answers = 0
    for _ in range(80):
        told, order = [], None
        for _ in steps(chance, encounter):
            waiting = encounter.waiting
            now = [e.text for e in (waiting.events if waiting else (e for _, e in encounter.log()))]
            dialled = order and waiting and order.arguments != waiting.order.arguments
            if order and not (order.forced or dialled):  # either may change all that was said
                answers += 1
                assert set(told) <= set(now)
            told, order = now, waiting and waiting.order
    assert answers


def test_odds_add_up_and_leave_the_fight_alone(sample):
    chance, encounter = random.Random(3), saved(sample.path.read_text(), interactive=True)
    judged = 0
    for _ in range(120):
        if encounter.fight.auto_dice:  # the walk may switch it on, and then no roll would wait
            encounter.do("dice manual")
        for _ in steps(chance, encounter):
            roll = encounter.waiting and encounter.waiting.question.roll
            if roll and roll.judge:
                judged += 1
                assert sum(band.chance for band in bands(roll)) == 1
            if roll and roll.stakes:
                found = chances(encounter.rules, encounter.fight, roll.stakes.fate)
                assert sum(found.values()) == 1
                assert chances(encounter.rules, encounter.fight, roll.stakes.fate) == found
    assert judged


@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
def test_auto_plays_a_fight_by_itself(sample, tactic):
    game = Game(sample.path.read_text())
    if tactic not in game.rules.tactics:
        pytest.skip("A rule set that was written for the first release has no veteran.")
    health = [game.board().row(unit).health for unit in game.fight.units]
    for _ in range(2_000):
        if game.fight.round > 12:
            break
        game.do("next" if game.fight.round_over else f"auto tactic={tactic}")
    assert game.fight.round > 12
    assert [game.board().row(unit).health for unit in game.fight.units] != health
