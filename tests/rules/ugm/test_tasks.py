from itertools import product

import icepool
import pytest

from tests.rules.ugm.table import fight
from tracker.engine.odds import bands
from tracker.engine.order import ASK, Order

THROWS = list(product(range(1, 7), repeat=2))
# The highest natural roll that earns the second +1.
HIGH_ABILITY = {13: 3, 14: 4, 15: 5}


def bonus(natural, stat):
    return (natural <= stat) + (natural <= HIGH_ABILITY.get(stat, 0))


def chance(question):
    return sum(band.chance for band in bands(question.roll) if band.outcome == "success")


@pytest.mark.parametrize("stat", range(1, 16))
def test_all_36_throws_and_the_chance_shown(stat):
    game = fight({"upp": f"7777{stat:X}7", "skills": "Medical-1"})
    for a, b in THROWS:
        total = a + b + 1 - 2 + bonus(a + b, stat)
        outcome = "success" if total >= 8 else "failure"
        game.do(f"task Medical/EDU/-2 roll={a},{b}")
        assert game.last == {"total": total, "outcome": outcome}
    for dm in range(-6, 6):
        expected = (2 @ icepool.d6).map(lambda n, dm=dm: n + 1 + dm + bonus(n, stat) >= 8)
        assert chance(game.question(f"task Medical/EDU/{dm}")) == expected.probability(True)


def test_the_authors_examples():
    game = fight(
        {"upp": "784A86", "skills": "Mechanical-2"}, {"upp": "7A9DA8", "skills": "Computer-3"}
    )
    game.do("task Mechanical/DEX/-1 roll=2,5")
    assert game.said == (
        "Ana tries Mechanical: 2+5 +2 Mechanical −1 difficulty +1 (DEX 8) = 9, success."
    )
    assert game.do("Bo: task Computer/INT/-3 roll=2,1").last == {"total": 5, "outcome": "failure"}
    assert game.active == "Ana"


@pytest.mark.parametrize(
    ("difficulty", "dm"),
    {
        "Easy": 4,
        "routine": 2,
        "standard": 0,
        "difficult": -2,
        "challenging": -4,
        "formidable": -6,
        "insane": -8,
        "impossible": -10,
        "form": -6,
        "5+": 3,
        "10+": -2,
        "+3": 3,
        "−1": -1,
        "12": 12,
    }.items(),
)
def test_difficulties(difficulty, dm):
    assert fight().do(f"task Pilot/-/{difficulty} roll=3,4").last["total"] == 7 + dm


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("Air/Raft/DEX/0 roll=1,1", 5),
        ("Air/Raft/DEX/0 roll=1,1 no-ability", 4),
        ("Air/Raft/-/0 roll=1,1 dm=-2", 2),
        ("-/INT/0 roll=4,4", 10),  # a stat of 18
        ("-/INT/0 roll=4,5", 10),
        ("-/PSI/0 roll=2,2", 5),
        ("-/PSI/0 roll=2,3", 5),
    ],
)
def test_descriptors(line, total):
    game = fight({"upp": "777J77-4", "skills": "Air/Raft-2"})
    assert game.do(f"task {line}").last["total"] == total


def test_wounds_and_conditions_count():
    game = fight().do("damage Ana 4 on=DEX", "condition Ana dazed dm=-1")
    assert game.do("task Pilot/DEX/0 roll=2,2").last["total"] == 3


def test_no_roll_is_automatic():
    assert fight().do("task A/-/impossible roll=6,6").last["outcome"] == "failure"
    assert fight().do("task A/-/+6 roll=1,1").last["outcome"] == "success"


@pytest.mark.parametrize(
    ("descriptor", "complaint"),
    [
        ("Medical", "SKILL/STAT/DIFFICULTY"),
        ("Medical/EDU", "SKILL/STAT/DIFFICULTY"),
        ("Medical/WIS/0", "Use STR, DEX, END, INT, EDU, SOC"),
        ("Medical/EDU/hard", "a throw such as 10+, or easy"),
        ("Medical/EDU/i", "insane or impossible"),
        ("33/EDU/0", "is no skill"),
        ("Medical/PSI/0", "has no PSI"),
    ],
)
def test_a_bad_descriptor_says_what_would_be_right(descriptor, complaint):
    assert complaint in fight().refusal(f"task {descriptor}")


def test_the_prompt_offers_own_skills_and_explains_as_one_types():
    game = fight({"skills": "Medical-2, Pilot-1"})
    keyed = [(each.key, str(each)) for each in game.question("task").choices]
    assert keyed == [("m", "Medical-2"), ("p", "Pilot-1"), ("-", "no skill")]
    question = game.question(Order("task", arguments={"descriptor": ASK}))
    assert [choice.value for choice in question.choices] == ["Medical", "Pilot"]
    assert (
        question.explain("medical/edu/routine")
        == "2D +2 Medical +2 routine for 8+, +1 up to EDU 7: 97%"
    )
    assert "no stat" in question.explain("medical/wis/0")


def test_a_bare_skill_leads_to_its_usual_stat_and_each_difficultys_chance():
    game = fight({"skills": "Medical-2"}).do("task Medical/EDU/0")
    order = Order("task", arguments={"descriptor": "Medical"})
    stat = game.question(order)
    assert stat.default == "EDU"
    difficulty = game.question(order.answering(stat, "EDU"))
    assert difficulty.choices[3] == ("difficult", "difficult 58%", "d", "−2", True, "")
    assert len({each.key for each in difficulty.choices} - {""}) == 8
