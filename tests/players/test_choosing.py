"""What a player is offered: spells, searches, traits and counters."""

from tests.players.phones import DUEL, Phone, gm_of


def cleric():
    spells = "Mace, Sacred flame, Hold person"
    units = [
        {"name": "Sela", "side": "party", "at": "A1", "initiative": 20, "weapons": spells},
        {"name": "Hound", "side": "foes", "at": "F1", "initiative": 1},
    ]
    gm = gm_of({"rules": "fifth", "map": "......\n" * 2, "units": units})
    return gm, Phone(gm, "Sela")


def test_a_player_chooses_a_spell_before_its_target():
    _, sela = cleric()
    sela.play("attack", "Mace", "Hold person", "Hound")
    assert ["Sela uses Hold person on Hound.", "info"] in sela.page["fight"]["log"]


def test_no_spell_is_cast_for_a_player_whose_weapon_falls_short():
    gm, sela = cleric()
    assert [*sela.play("attack", "Hound").choices] == ["Sacred flame", "Hold person"]
    assert gm.commands_done == 0 and sela.seat["may_cancel"]


def test_a_player_chooses_whom_to_look_for():
    lurker = {"name": "Lurker", "side": "guards", "hidden": True}
    gm = gm_of(DUEL | {"units": [*DUEL["units"], lurker]})
    ana = Phone(gm, "Ana").play("recon")
    assert [*ana.choices] == ["Guard", "anyone else"]
    assert "Ana seeks Lurker. Rolled 1: found." in str(ana.play("", "anyone else", "1").page)


def with_a_stim():
    traits = {"stim": {"when": "used", "if": "target is hurt", "do": "heal target 1"}}
    units = [
        {"name": "Ana", "side": "crew", "initiative": 9, "traits": "stim", "counters": "heat 0"},
        {"name": "Bo", "side": "crew", "initiative": 5},
        {"name": "Rat", "side": "foes", "initiative": 1},
    ]
    gm = gm_of({"rules": "fifth", "units": units, "traits": traits})
    gm.do("damage Bo 2")
    return gm, Phone(gm, "Ana")


def test_a_trait_is_offered_by_name_and_for_the_friends_that_it_would_help():
    gm, ana = with_a_stim()
    assert "use (stim)" in [each["label"] for each in ana.seat["offers"] if each["main"]]
    assert [*ana.play("use").choices] == ["Bo", "Rat"]
    gm.do("Ana: use stim")
    assert [str(each) for each in gm.waiting.question.choices] == ["Bo"]


def test_a_counter_that_counts_up_is_not_a_players_to_spend():
    gm, ana = with_a_stim()
    gm.do("set Ana heat=3")
    assert "spend" not in ana.verbs
    gm.do("counter Ana luck 2")
    assert "luck" in ana.play("spend").choices and "heat" not in ana.choices


def test_a_player_reads_the_size_and_length_of_their_own_conditions_only():
    gm, ana = with_a_stim()
    gm.do("condition Ana,Rat shaken dm=-1 rounds=2")
    badges = [[text for text, _ in each["badges"]] for each in ana.page["fight"]["units"]]
    assert (badges[0], badges[2]) == (["shaken (−1, through round 2)"], ["shaken"])
