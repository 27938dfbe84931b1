"""Writing units, correcting them, and carrying them to the next fight."""

import pytest

from tests.rules.d10.fights import duel, has, sheet
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.engine.roster.muster import entry_for


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"op": -1}, "op must be at least 0"),
        ({"op": [{"name": "Shield"}]}, "needs points"),
        ({"op": [{"points": 1, "use": "atack"}]}, "Did you mean attack"),
        ({"op": [{"name": "A", "points": 1}, {"name": "a", "points": 1}]}, "same name"),
        ({"weapon": "canon"}, "Did you mean cannon"),
        ({"weapon": {}}, "weapon is a degree"),
        ({"weapon": {"rifle": "big"}}, "rifle must be a whole number"),
        ({"tiers": {"recn": "tertiary"}}, "Did you mean recon"),
        ({"skills": {"Recon": 3}}, "field of its own"),
        ({"hp": 5, "max_hp": 3}, "more than its max_hp"),
        ({"at": "B2"}, "no map"),
    ],
)
def test_bad_fields_are_named(fields, words):
    with pytest.raises(Malformed, match=words):
        duel(fields)


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("hp=0", ["out"]),
        ("hp=2", ["wounded"]),
        ("suppressed=yes", ["suppressed"]),
        ("concealed=yes", ["concealed"]),
        ("identified=no", ["concealed"]),
        ("dark=yes", ["dark"]),
        ("cloaked=yes", ["cloaked"]),
        ("preparing=attack", ["preparing"]),
        ("prisoner=Bo", ["prisoner"]),
        ("pressed=Bo", ["pressed"]),
    ],
)
def test_set_gives_a_status_and_takes_it_back(change, status):
    game = duel().do(f"set Ana {change}")
    assert game.status("Ana") == status
    name = change.partition("=")[0]
    game.do(f"set Ana {name}={ {'hp': 3, 'identified': 'yes'}.get(name, 'no') }")
    assert game.status("Ana") == (["concealed"] if name == "dark" else [])
    assert game.unit("Ana")["side"] == "crew"


def test_set_corrects_every_pool():
    pools = {"hp": 7, "op": 9, "ap": 4, "locked_ap": 1, "attack_ap": 2, "defence_ap": 3}
    game = duel().do("set Ana " + " ".join(f"{name}={n}" for name, n in pools.items()))
    assert game.pools("Ana") == pools
    has(game.do("set Ana ap=0 op=[{name: Shield, points: 2}]"), "Ana", locked_ap=0, op=2)


def test_a_party_carries_its_worn_pools():
    shield = {"name": "Shield", "points": 3, "use": "defence", "regain": 1}
    game = duel({"hp": 5, "op": [shield], "weapon": {"rifle": 6, "knife": 2}}).do("damage Ana 5")
    entry = entry_for(game.rules, game.fight, game.fight.units["u1"], ["sheet", "lasting"])
    later = Game({"rules": "d10", "units": [entry]}).do(*["round"] * 4)
    lines = sheet(later, "Ana")
    assert (lines["Shield"][0], lines["knife"]) == ("3", "2°")
    has(later, "Ana", hp=3)
    has(later.do("heal Ana 9"), "Ana", hp=5)
