"""Higher slots, Shield, Sneak Attack, and zombies that will not fall."""

import pytest

from tests.rules.written.fifth import DAGGER, fight
from tracker.engine.order import Order

SLOTS = "1st 1 night, 2nd 2 night, 3rd 1 night"


def caster(*spells, **more):
    return fight({"weapons": [DAGGER, *spells], "counters": SLOTS, **more})


def slots(game):
    return [game.pools("Wren")[each] for each in ("1st", "2nd", "3rd")]


@pytest.mark.parametrize(
    ("spell", "typed", "lost", "left"),
    [
        ("Magic missile", "damage=1,1,1", 6, [0, 2, 1]),
        ("Magic missile", "slot=3 damage=1,1,1,2,2", 12, [1, 2, 0]),
        ("Magic missile", "slot=1 damage=1,1,1", 6, [0, 2, 1]),
        ("Guiding bolt", "slot=2 roll=15 damage=1,1,1,1,5", 9, [1, 1, 1]),
        ("Guiding bolt", "slot=2 roll=20 damage=1,1,1,1,1,1,1,1,5,5", 18, [1, 1, 1]),
        ("Shatter", "slot=3 roll=1 damage==20", 20, [1, 2, 0]),
    ],
)
def test_a_higher_slot_is_spent_for_more_dice(spell, typed, lost, left):
    game = caster(spell).do(f'attack Ogre with="{spell}" {typed}')
    assert (60 - game.pools("Ogre")["hp"], slots(game)) == (lost, left)


def test_the_next_casting_is_at_its_own_level_but_a_sustained_one_is_not():
    game = caster("Magic missile", "Moonbeam")
    game.do('attack Ogre with="Magic missile" slot=2', "set Ogre hp=60")
    assert game.do('attack Ogre with="Magic missile" damage=1,1,1').pools("Ogre")["hp"] == 54
    game.do("attack Ogre with=Moonbeam slot=3", "set Ogre hp=60")
    assert game.do("attack Ogre with=Moonbeam roll=1 damage=1,1,9").pools("Ogre")["hp"] == 49
    assert slots(game) == [0, 1, 0]


def test_a_higher_slot_gives_another_ray_and_more_healing():
    game = caster("Scorching ray", "Cure wounds", hp=40)
    assert "3 more to aim" in game.do('attack Ogre with="Scorching ray" slot=3 roll=2').said
    game.do(*['attack Ogre with="Scorching ray" roll=2'] * 3)
    assert slots(game) == [1, 2, 0] and "to aim" not in game.said
    game.do("damage Wren 30", "cure Wren slot=2 healing=1,1,4,4")
    assert (game.pools("Wren")["hp"], slots(game)) == (23, [1, 1, 0])


def test_a_slot_that_will_not_do_is_refused():
    game = caster("Shatter")
    assert "cannot be cast with that slot" in game.refusal("attack Ogre with=Shatter slot=1")
    assert "cannot be cast with that slot" in game.refusal("attack Ogre with=Dagger slot=1")
    assert "no one counter with 5" in game.refusal("attack Ogre with=Shatter slot=5")


def test_with_none_of_its_own_level_left_a_key_offers_the_higher():
    game = caster("Magic missile").do("set Wren 1st=0")
    assert "no 1st left" in game.refusal('attack Ogre with="Magic missile"')
    order = Order("attack", None, {"target": "Ogre", "with_": "Magic missile"}, guided=True)
    question = game.question(order)
    assert [each.label for each in question.choices] == ["2nd", "3rd"]
    assert slots(game.do(order.answering(question, "3"))) == [0, 2, 0]


def test_shield_is_offered_only_where_it_would_stop_the_hit():
    game = caster("Shield").do("next")
    assert "Cast Shield" in game.question("attack Wren roll=13").prompt
    for roll in (14, 20):
        assert "Damage" in game.question(f"attack Wren roll={roll}").prompt
    assert game.do("attack Wren roll=13 choose=no damage=1").pools("Wren")["hp"] == 8


def test_shield_takes_a_slot_and_the_reaction_and_lasts_until_its_turn():
    game = caster("Shield").do("next", "attack Wren roll=13 choose=yes")
    assert [game.pools("Wren")[each] for each in ("hp", "ac", "1st")] == [12, 19, 0]
    assert game.do("attack Wren roll=13").last["outcome"] == "miss"
    assert "reaction" in game.refusal("Wren: reaction Imp")
    assert game.do("next", "next", "next").pools("Wren")["ac"] == 14
    assert "Damage" in game.do("next").question("attack Wren roll=13").prompt


def test_shield_is_no_attack_and_needs_slots():
    assert "offered when Wren is hit" in caster("Shield").refusal("attack Imp with=Shield")
    game = fight({"weapons": ["Shield", DAGGER]}).do("attack Imp roll=15 damage=1", "next")
    assert game.pools("Imp")["hp"] == 36
    assert "Damage" in game.question("attack Wren roll=13").prompt


def test_sneak_attack_is_offered_after_a_hit_until_it_is_taken():
    game = fight({"sneak": 2}).do("attack Ogre roll=2", "attack Ogre roll=15 choose=no damage=1")
    assert "Sneak Attack?" in game.question("attack Ogre roll=15").prompt
    game.do("attack Ogre roll=20 choose=yes damage=1,1,6,6,6,6")
    assert game.pools("Ogre")["hp"] == 60 - 4 - 29
    assert "Damage" in game.question("attack Ogre roll=15").prompt
    assert "Sneak Attack?" in game.do("next").question("Wren: reaction Ogre roll=15").prompt


@pytest.mark.parametrize(
    ("blow", "hp"),
    [
        ("damage Imp 8 save=13", 1),
        ("damage Imp 8 save=12", 0),
        ("damage Imp 8 type=radiant", 0),
        ("attack Imp roll=15 damage=4 save=12", 1),
        ("attack Imp roll=20 damage=4,4 save=20", 0),
    ],
)
def test_fortitude_saves_against_five_and_the_damage(blow, hp):
    game = fight(imp={"hp": 6, "fortitude": True}).do(blow)
    assert game.pools("Imp")["hp"] == hp and ("dead" in game.said) == (not hp)


def test_a_drained_maximum_is_no_wound():
    board = (game := fight().do("drain Wren 4")).board()
    [hp, *_] = board.row(game.fight.active).health
    assert (hp.value, hp.full, hp.tone) == (8, 8, "plain")


def test_any_hero_may_call_out_a_total_for_initiative():
    game = fight().do("initiative Wren,Imp,Ogre roll=3,=17,5")
    assert game.order == ["Imp", "Ogre", "Wren"] and "Imp: 17." in game.said


def test_a_reaction_is_first_offered_to_the_foe_that_was_left():
    game = fight({"at": "b1"}, {"at": "a1"}, map="......\n" * 2).do("move e1")
    question = game.question(Order("reaction", guided=True))
    assert [each.label for each in question.choices if each.value == question.default] == ["Imp"]


def by_keys(game, verb):
    """The first roll that it comes to, with Enter at every question."""
    order = Order(verb, guided=True)
    while not (question := game.question(order)).roll:
        order = order.answering(question, question.default)
    return question.prompt


def test_of_two_that_were_left_the_one_who_has_reacted_is_not_offered_again():
    game = fight({"at": "b1"}, {"at": "a1"}, map="......\n" * 2).do("set Ogre at=a2", "move e1")
    assert by_keys(game.do("Imp: reaction Wren roll=2"), "reaction").startswith("Ogre → Wren")


def test_a_save_to_concentrate_says_so():
    game = fight({"concentration": "Web"})
    assert game.question("damage Wren 3").prompt.startswith("Wren, con save (concentration):")


def test_shield_stops_magic_missile_whether_it_is_cast_then_or_is_up():
    game = fight({"weapons": "Shield", "counters": SLOTS}, {"weapons": "Magic missile"}).do("next")
    assert game.do("attack Wren choose=yes", "attack Wren").pools("Wren")["hp"] == 12
    assert slots(game) == [0, 2, 1] and "shielded" in game.said


@pytest.mark.parametrize(("spell", "dice"), [("Cure wounds 1d8+4", "2d8"), ("Cure wounds", "4d8")])
def test_a_higher_cure_follows_the_edition_of_its_dice(spell, dice):
    assert f"healing: {dice} +" in caster(spell).question("cure Wren slot=2").prompt


@pytest.mark.parametrize(
    ("faces", "outcome"), [("5,3", "hit"), ("5,2", "miss"), ("16,4", "hit"), ("20,1", "critical")]
)
def test_blesss_d4_follows_the_d20_and_is_no_part_of_a_critical(faces, outcome):
    game = fight().do("condition Wren blessed", f"attack Imp roll={faces}")
    assert game.last["outcome"] == outcome and "(bless)" in game.said


def test_a_blessed_1_is_still_two_failed_death_saves():
    game = fight().do("condition Wren blessed", "damage Wren 12", "round death=1,4")
    assert game.pools("Wren")["failures"] == 2


def test_initiative_totals_may_come_one_at_a_time():
    game = fight()
    assert game.question("initiative Wren,Imp totals=3").prompt == "And Imp's total?"


def test_a_weapon_of_the_books_has_its_type_and_one_with_none_is_remarked_on():
    wren = {"weapons": "Longsword 1d8+4 bonus 7, Chopper 1d8+4 bonus 7"}
    game = fight(wren, {"resist": ["slashing"]}).do("attack Imp roll=15 damage=6")
    assert game.pools("Imp")["hp"] == 35 and "no type" not in game.said
    assert "no type" in game.do("attack Imp with=Chopper roll=15 damage=6").said
    assert "no type" not in game.do("attack Ogre with=Chopper roll=15 damage=6").said


def test_one_command_gives_all_a_casters_spells_its_figures():
    game = caster("Fire bolt", "Shatter").do("spell-dc Wren 16")
    assert "Shatter's DC 13 → 16" in game.said
    assert "+8 bonus" in game.question('attack Imp with="Fire bolt"').prompt
    assert "for 16+" in game.question("attack Imp with=Shatter").prompt
    assert "+5 bonus" in game.question("attack Imp with=Dagger").prompt


def test_a_spell_is_no_sneak_attack():
    game = caster("Fire bolt", sneak=2)
    assert "Damage" in game.question('attack Ogre with="Fire bolt" roll=15').prompt


def test_one_key_steps_through_the_slots_that_are_left():
    game = caster("Magic missile").do("set Wren 2nd=0")
    order = Order("attack", None, {"target": "Ogre", "with_": "Magic missile"}, guided=True)
    seen = []
    for _ in range(3):
        dial = next(each for each in game.question(order).dials if each.key == "l")
        seen, order = [*seen, dial.label], order.setting(dial.sets)
    assert seen == ["slot 1", "slot 3", "slot 1"]


def test_the_key_to_cure_heals_though_bless_is_listed_first():
    game = caster("Bless", "Cure wounds").do("damage Wren 5")
    assert by_keys(game, "cure").startswith("Wren, healing")


def test_a_slot_that_was_chosen_for_another_spell_is_dropped():
    arguments = {"target": "Ogre", "with_": "Fire bolt", "slot": "2"}
    assert slots(caster("Fire bolt").do(Order("attack", None, arguments, guided=True))) == [1, 2, 1]


def test_one_with_no_potion_is_told_how_to_have_one():
    game = fight({"counters": "potions 2"}).do("damage Wren 5")
    assert 'set Wren weapons+="Healing potion" gives' in game.refusal("cure Wren")
    game.do('set Wren weapons+="Healing potion"', "cure Wren healing=1,1")
    assert (game.pools("Wren")["hp"], game.pools("Wren")["potions"]) == (11, 1)


def test_who_is_caught_by_a_blast_on_a_map_may_be_changed():
    game = fight({"at": "a1", "weapons": "Entangle"}, {"at": "f1"}, map="........\n" * 2)
    game.do("set Ogre at=h1")
    order = Order("attack", None, {"at": "F1"}, guided=True)
    dial = next(each for each in game.question(order).dials if each.key == ",")
    asked = game.question(order := order.asking(dial.asks))
    game.do(order.answering(asked, "#u2"))
    assert "on Imp" in game.said and "on Ogre" not in game.said and "no type" not in game.said


def test_the_drained_are_bloodied_at_half_of_what_they_can_now_have():
    game = fight({"hp": 38}).do("drain Wren 11", "damage Wren 13")
    assert "bloodied" not in game.status("Wren")
    assert "bloodied" in game.do("damage Wren 1").status("Wren")


def test_no_weapon_inflicts_a_condition_on_the_immune_and_the_gm_is_reminded():
    game = fight({"weapons": "Web"}, {"never": "prone, restrained"}).do("attack Imp,Ogre roll=1,1")
    assert "Imp cannot be restrained" in game.said
    assert [game.status(each) for each in ("Imp", "Ogre")] == [[], ["restrained"]]
    assert "immune" not in game.do("condition Imp blinded").said
    assert "Imp is immune to that condition" in game.do("condition Imp Prone").said


def test_an_opportunity_attack_is_with_a_blade_though_the_bow_is_in_hand():
    game = fight({"at": "a1"}, {"at": "b1"}, map="......\n" * 2)
    game.do("set Ogre at=f2", "draw Bow", "next", "move e1")
    assert by_keys(game, "reaction") == "Wren → Imp: d20 +5 bonus for 13+"


def test_a_friend_whom_only_a_second_cure_reaches_is_not_out_of_reach():
    game = fight({"at": "a1", "weapons": "Cure wounds, Healing word"}, map="........\n" * 2)
    asked = game.do("add Tam side=party at=e1").question(Order("cure", guided=True))
    assert [each.enabled for each in asked.choices] == [True, True]


def test_a_monsters_key_moves_on_from_a_weapon_that_has_had_its_times():
    weapons = [DAGGER | {"name": "Bite", "times": 1}, DAGGER | {"name": "Claw", "times": 2}]
    game = fight(imp={"weapons": weapons, "attacks": 3}).do("next")
    order = Order("attack", None, {"target": "Wren"}, {"roll": ["2"]}, guided=True)
    used = [game.do(order).said.partition(", ")[2][:4] for _ in range(3)]
    assert used == ["Bite", "Claw", "Claw"]
