"""Lists and maps as people type them, wherever a field is read."""

import pytest

from tests.files.importing import units
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.engine.fields import specs, write_value


def from_scenario(rules, field, text):
    return Game({"rules": rules, "units": [{"name": "Ana", "side": "crew", field: text}]})


def from_add(rules, field, text):
    return Game({"rules": rules}).do(f"add Ana {field}={text} side=crew")


def from_set(rules, field, text):
    return Game({"rules": rules}).do("add Ana", f"set Ana {field}={text}")


def value(unit, field):
    if field == "weapons":
        return write_value(list(unit.carried))
    return write_value(getattr(unit, specs(type(unit))[field].attribute))


def pool(points, full=None, **more):
    return {"points": str(points), "full": str(full or points), **more}


CASES = [
    (
        "d10",
        "op",
        "2, Armour 3 defence, Grit 2",
        [pool(2), pool(3, name="Armour", use="defence"), pool(2, name="Grit")],
    ),
    (
        "d10",
        "op",
        "Own ship 4 when aboard regain 1, Vest 0/2 Defense",
        [
            pool(4, name="Own ship", when="aboard", regain="1"),
            pool(0, 2, name="Vest", use="defence"),
        ],
    ),
    ("d10", "op", "3 attack", [pool(3, use="attack")]),
    ("d10", "op", "Point defence: 3", [pool(3, name="Point defence")]),
    ("d10", "op", "Nerve 1 any when under attack", [pool(1, name="Nerve", when="under attack")]),
    ("d10", "op", "Legs 1 when on foot", [pool(1, name="Legs", when="on foot")]),
    (
        "d10",
        "weapons",
        "gamma gun 5, fists 2",
        [{"name": "gamma gun", "degree": "5"}, {"name": "fists", "degree": "2"}],
    ),
    (
        "d10",
        "weapons",
        "grenade 7, zip gun 3 magazine 1",
        [
            {"name": "grenade", "degree": "7", "magazine": "1", "spares": "2", "blast": "1"},
            {"name": "zip gun", "degree": "3", "magazine": "1"},
        ],
    ),
    ("d10", "skills", "pilot 7, medic-12", {"pilot": "7", "medic": "12"}),
    ("d10", "skills", "pilot 12, medic 3", {"pilot": "12", "medic": "3"}),
    ("d10", "tiers", "recon secondary", {"recon": "secondary"}),
    ("ugm", "skills", "Rifle-1, Medical 2", {"Rifle": "1", "Medical": "2"}),
    ("snapshot", "skills", "Jack-o-T-1 Vacc Suit 2", {"Jack-o-T": "1", "Vacc Suit": "2"}),
    (
        "ugm",
        "weapons",
        "Colt 45 3D skill Gun Combat automatic range_dm close -1 long no required STR 5 -1",
        [
            {
                "name": "Colt 45",
                "skill": "Gun Combat",
                "damage": "3D",
                "range_dm": {"close": "-1", "long": "no"},
                "required": {"stat": "STR", "value": "5", "dm": "-1"},
                "automatic": "yes",
            }
        ],
    ),
    ("tne", "skills", "melee 4, Observation-6", {"melee": "4", "Observation": "6"}),
    ("tne", "armour", "chest 2, head 1", {"chest": "2", "head": "1"}),
    ("tne", "armour", "1, left arm 3 chest 2", {"all": "1", "left-arm": "3", "chest": "2"}),
    ("tne", "wounds", "chest 3, right leg 2", {"chest": "3", "right-leg": "2"}),
    (
        "tne",
        "weapons",
        "axe 2 melee, laser 4 range 50 rof 3 pen 1-Nil",
        [
            {"name": "axe", "dam": "2", "melee": "yes"},
            {"name": "laser", "rof": "3", "dam": "4", "pen": "1-Nil", "range": "50"},
        ],
    ),
    (
        "uwom",
        "weapons",
        "bow 1d8, maul 2d6 bonus -1",
        [
            {"name": "bow", "damage": "1d8", "magazine": "20"},
            {"name": "maul", "damage": "2d6", "bonus": "-1"},
        ],
    ),
]


@pytest.mark.parametrize(("rules", "field", "text", "expected"), CASES)
def test_a_short_notation_means_the_same_everywhere(rules, field, text, expected):
    found = [
        make(rules, field, text).fight.units["u1"] for make in (from_scenario, from_add, from_set)
    ]
    found += units(f'Name,{field}\nAna,"{text}"\n', rules=rules)
    assert [value(unit, field) for unit in found] == [expected] * 4


@pytest.mark.parametrize(
    ("field", "text", "expected"),
    [
        (
            "range_dm",
            "-3 0 +1 0 no",
            {"close": -3, "short": 0, "medium": 1, "long": 0, "very-long": None},
        ),
        ("range_dm", "close -3 very long no", {"close": -3, "very-long": None}),
        ("range_dm", "close+1, very-long-2", {"close": 1, "very-long": -2}),
        ("armour_dm", "mesh-1, vacc suit -2 cloth +1", {"mesh": -1, "vacc suit": -2, "cloth": 1}),
    ],
)
def test_a_weapons_dms(field, text, expected):
    game = from_scenario("ugm", "weapon", {"damage": "2D", field: text})
    assert getattr(game.fight.units["u1"].weapon, field) == expected


def test_a_travellers_skill_is_below_0_only_after_a_colon():
    game = from_scenario("ugm", "skills", ["Rifle -1, Blade - 2", "Physical: -1", {"Gun, slug": 3}])
    assert game.fight.units["u1"].skills == {"Rifle": 1, "Blade": 2, "Physical": -1, "Gun, slug": 3}


@pytest.mark.parametrize(
    ("rules", "field", "text", "cause"),
    [
        ("d10", "op", "Armour", "'Armour' has no number"),
        ("d10", "op", "Armour 3 Grit 2", "no comma between"),
        ("d10", "op", "Armour defence 3", "'defence' may be the use"),
        ("d10", "op", "Shield 3, regain 1", "'regain' may be the regain"),
        ("d10", "op", "Armour 3 defnce", "Did you mean defence"),
        ("d10", "op", "Armour 3 attack defence", "use is given twice"),
        ("d10", "op", "Nerve 1 when under attack", "'attack' may be the use, or the end of"),
        ("d10", "op", "Ship 4 when", "when needs a value"),
        ("d10", "op", "Grit -2", "at least 0"),
        ("d10", "op", "Grit 2, grit 1", "same name"),
        ("d10", "weapons", "gamma gun 5 fists 2", "Unknown word 'fists'"),
        ("d10", "weapons", "sling", "needs its degree, as in 'sling 4'"),
        ("d10", "skills", "pilot 7 medic 3", "Put a comma between them"),
        ("d10", "skills", "pilot", "Write pilot 1"),
        ("d10", "skills", "7", "needs a name before it"),
        ("d10", "tiers", "recon", "Write recon primary"),
        ("ugm", "weapon", "Rifle, Dagger", "For a list, write weapons"),
        ("ugm", "weapons", "Rifle 2", "Did you mean Rifle"),
        ("ugm", "weapon", "Gun 2D range_dm 1 2", "a DM each for close"),
        ("ugm", "weapon", "Gun 2D required STR 5", "needs dm"),
        ("tne", "armour", "chets 2", "Did you mean chest"),
        ("tne", "armour", "chest 2, chest 1", "given twice"),
        ("tne", "weapons", "laser 4", "needs range"),
    ],
)
def test_unclear_text_is_refused_with_its_cause_and_its_line(rules, field, text, cause):
    with pytest.raises(Malformed, match=cause) as caught:
        Game(f"rules: {rules}\nunits:\n- name: Ana\n  side: crew\n  {field}: {text}")
    assert caught.value.line == 5


def test_set_keeps_what_it_is_not_told_of_a_weapon_that_is_carried():
    game = from_add("ugm", "weapons", "Laser 4D magazine 9 ammo 2, Dagger")
    game.do("set Ana weapons=Cutlass, laser 5D")
    cutlass, laser = game.fight.units["u1"].weapons
    assert (cutlass.size, laser.name, laser.damage, laser.rounds) == ("large", "Laser", "5D", 2)


def test_weapons_none_disarms_a_unit_that_has_one():
    assert (
        from_add("ugm", "weapon", "Rifle").do("set Ana weapons=none").fight.units["u1"].carried
        == []
    )


def test_the_log_words_a_change_without_braces():
    game = from_add("d10", "weapons", "rifle 5, fists").do(
        "set Ana op=[2, {name: Vest, points: 1}]"
    )
    assert game.said == "The GM sets Ana: op none → 2, Vest 1."
    game.do("set Ana weapons=rifle magazine 6, fists")
    assert game.said == "The GM sets Ana: weapons rifle magazine none → 6."
