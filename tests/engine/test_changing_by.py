"""`set Bo hp-=2`."""

import pytest

from tests.support import Game


def game(rules, **fields):
    return Game({"rules": rules, "units": [{"name": "Bo", "side": "foes", **fields}]})


@pytest.mark.parametrize(
    ("rules", "fields", "change", "pool", "value"),
    [
        ("d10", {}, "hp-=1", "hp", 2),
        ("d10", {}, "hp-=9", "hp", 0),
        ("d10", {"op": 2}, "op+=3", "op", 5),
        ("ugm", {}, "dex-=2", "dex", 5),
        ("snapshot", {}, "DEX−=2", "dex", 5),
        ("tne", {"wounds": {"head": 2}}, "head+=1", "head", 3),
        ("uwom", {"hp": 9}, "hp-=-1", "hp", 10),
    ],
)
def test_a_number_goes_up_or_down(rules, fields, change, pool, value):
    assert game(rules, **fields).do(f"set Bo {change}").pools("Bo")[pool] == value


def test_so_does_a_part_of_a_field():
    changed = game("ugm", skills="Medical-1").do("set Bo skills.medical+=2 skills.Rifle+=1")
    assert changed.fight.units["u1"].skills == {"Medical": 3, "Rifle": 1}


@pytest.mark.parametrize("line", ["set Bo name+=1", "set Bo dark+=1", "set Bo hidden-=1"])
def test_what_is_no_number_is_refused(line):
    assert "is not a number" in game("d10").refusal(line)


@pytest.mark.parametrize("line", ["add Cy hp-=2", "Bo: check recon dm-=2"])
def test_no_other_command_takes_it_for_a_plain_value(line):
    assert "Only set takes -=" in game("d10").refusal(line)
