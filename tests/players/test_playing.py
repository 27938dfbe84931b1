"""What a seat may do, and what it may not."""

import random

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.players.phones import DUEL, Phone, any_tap, gm_of
from tracker.encounter import Encounter
from tracker.encounter.next_fight import next_fight
from tracker.encounter.seats import Seats
from tracker.engine.order import Order
from tracker.engine.running.invariants import faults
from tracker.players.taps import MOVED_ON, NOT_YET
from tracker.rules import load_rules, rule_set_ids

NOT_THEIRS, NO_ANSWER = "That is not yours to do now.", "That is no answer to this question."


@pytest.fixture
def gm():
    return gm_of(DUEL)


def pools(gm, name):
    gm.refresh()
    return next(each for each in gm.board().to_json()["units"] if each["name"] == name)["pools"]


@pytest.mark.parametrize("name", rule_set_ids())
def test_players_are_given_real_arguments_and_none_of_the_gms(name):
    theirs = {c.verb: c for c in load_rules(name).commands.values() if c.players}
    assert {"attack", "next"} <= theirs.keys()
    assert not {"damage", "heal", "set", "undo", "auto", "round", "add", "map"} & theirs.keys()
    # A written game names `target` and `with_` for each action, whether or not it takes them.
    arguments = {each.attribute for command in theirs.values() for each in command.parameters}
    for command in theirs.values():
        assert command.players.arguments | {command.players.itself} <= arguments | {""}
        assert not command.players.arguments & {"dm", "range_", "defend", "surprise", "shift"}


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_random_players_play_every_game(sample, home):
    gm, chance = gm_of(sample.path.read_text()), random.Random(2)
    players = gm.fight.players
    phone = Phone(gm, *(unit.name for unit in gm.fight.units.values() if unit.side == players))
    given = 0
    for _ in range(70):
        page, before = phone.page, gm.commands_done
        main = [each for each in page["seat"]["offers"] if each["main"] or chance.random() < 0.1]
        if page["seat"]["question"]:
            stuck = phone.tap(*any_tap(chance, page)) and phone.tap("cancel")
        elif page["seat"]["wanted"] and main and chance.random() < 0.9:
            offer = chance.choice(main)
            stuck = phone.tap("begin", offer["verb"], offer["unit"]) == NOT_YET
        else:
            stuck = True
        gm.refresh()
        given += gm.commands_done > before
        if stuck and gm.waiting:
            question = gm.waiting.question
            gm.answer("*" if question.roll else question.default or "10")
        elif stuck:
            gm.do("next" if gm.fight.round_over or gm.board().victor else "!auto")
        assert list(faults(gm.rules, gm.fight)) == []
    assert given
    assert list(home.glob("bugs/*")) == []


def test_an_attack_is_three_taps_and_the_gms_unit_asks_nobody(gm):
    ana = Phone(gm, "Ana").play("attack", "Guard")
    assert ana.waiting["text"] == "Ana attacks Guard: 5° −1 aware = 4 at best"
    assert ana.waiting["roll"]["odds"] == [
        ["hit", "1–4", 0.4],
        ["suppressed", "5", 0.1],
        ["miss", "6–10", 0.5],
    ]
    ana.play("", "5")  # the guard is aware, so it is suppressed, and saves by itself
    assert ["Ana attacks Guard. Rolled 5: suppressed.", "warn"] in ana.page["fight"]["log"]
    assert gm.refresh() and gm.waiting is None and gm.commands_done == 1


def test_a_player_has_only_the_dials_of_their_own_points(gm):
    ana = Phone(gm, "Ana").play("attack", "Guard")
    assert [*ana.dials][:2] == ["add AP", "add OP"]
    gm.refresh()
    for key in {each.key for each in gm.waiting.question.dials} & set("-pmrsl"):
        assert ana.tap("dial", key) == NOT_THEIRS
    ana.play("", "add OP", "add OP")
    assert ana.tap("back") is None
    ana.play("", "10")
    assert pools(gm, "Ana")["op"] == 2


def test_the_side_sees_the_roll_but_only_its_holder_may_answer(gm):
    ana, bo, guard = Phone(gm, "Ana"), Phone(gm, "Bo"), Phone(gm, "Guard")
    ana.play("attack", "Guard")
    assert ana.page["fight"]["status"] == "Waiting for the GM"
    assert ana.tap("answer", "ap") == bo.tap("answer", "ap") == NOT_THEIRS
    guard.play("", "def OP", "no")
    assert bo.waiting == ana.waiting == Phone(gm, side="crew").waiting
    assert guard.waiting == {"text": "Ana attacks Guard", "so_far": [], "roll": None}
    for other in bo, guard:
        assert other.tap("answer", "1") == other.tap("cancel") == other.tap("back") == NOT_THEIRS
    assert ana.tap("back") == NOT_THEIRS  # it would undo the guard's answer


def test_a_player_defends_against_the_gm_and_rolls_their_own_save(gm):
    ana = Phone(gm, "Ana")
    gm.do("Guard: attack Ana")
    ana.play("", "def AP", "def OP", "no")
    gm.refresh()
    gm.answer("5 *")  # the GM's own dice, and not hers
    assert ana.waiting["text"].startswith("Ana saves against suppression: defence")
    assert ana.tap("cancel") == NOT_THEIRS
    ana.play("", "1")
    assert pools(gm, "Ana")["op"] == 2
    assert gm.waiting is None


def test_the_gm_may_ask_to_be_consulted_and_answers_for_anybody(gm):
    ana = Phone(gm, "Ana")
    Seats(gm).consult(True)
    ana.play("attack", "Guard")
    assert ana.seat["question"] is None
    gm.refresh()
    for answer in "op", "no", "4":
        gm.answer(answer)
    assert gm.waiting.question.prompt.startswith("Guard saves")
    assert ana.tap("cancel") == NOT_THEIRS  # a die has fallen
    gm.answer("1")
    assert pools(gm, "Guard")["op"] == 3
    gm.do("undo")
    assert pools(gm, "Guard")["op"] == 4
    assert "attack" in ana.verbs


def test_a_seat_gives_only_its_own_units_orders(gm):
    ana, watcher = Phone(gm, "Ana"), Phone(gm, side="crew")
    for verb in "damage", "undo", "set", "auto", "round", "pick", "range":
        assert ana.begin(verb) == NOT_THEIRS
    assert ana.tap("begin", "attack", "b") == watcher.tap("begin", "attack", "a") == NOT_THEIRS
    ana.play("attack")
    for answer in "#u3", "Guard", "b", "g,g", "":
        assert ana.tap("answer", answer) == NO_ANSWER
    ana.play("", "Guard")
    for answer in "1 1", "", "x", "* 1":
        assert ana.tap("answer", answer) == NO_ANSWER
    assert ana.tap("answer", "11") == "A d10 cannot show '11': its faces are 1 to 10."
    ana.play("", "10")
    assert "attack" not in ana.verbs  # it is the guard's batch
    assert ana.begin("attack") == NOT_THEIRS


def test_only_the_chooser_fills_the_next_slot():
    gm = gm_of(DUEL | {"units": [*DUEL["units"], {"name": "Cy", "side": "crew"}]})
    ana, bo = Phone(gm, "Ana").play("attack", "Guard", "10"), Phone(gm, "Bo")
    gm.do("Guard: hold")
    assert bo.begin("attack") == bo.begin("pick") == NOT_THEIRS
    assert ana.seat["wanted"] and not bo.seat["wanted"]
    ana.play("pick", "Bo")
    assert bo.seat["wanted"] and not ana.seat["wanted"]


def test_a_double_tap_or_a_stale_answer_does_nothing(gm):
    ana = Phone(gm, "Ana")
    gm.do("Guard: attack Ana")
    stamp = ana.seat["stamp"]
    assert [ana.tap("answer", "op", stamp=stamp) for _ in range(2)] == [None, MOVED_ON]
    stamp = ana.seat["stamp"]
    gm.do("Guard: attack Bo")
    assert ana.tap("answer", "no", stamp=stamp) == MOVED_ON
    assert not gm.refresh()


def test_a_tap_never_drops_a_half_entered_command(gm):
    ana, bo = Phone(gm, "Ana"), Phone(gm, "Bo")
    gm.do(Order("damage", guided=True))
    assert ana.begin("attack") == NOT_YET
    assert not gm.refresh()
    gm.cancel()
    stamp = bo.seat["stamp"]
    ana.play("attack")
    assert bo.tap("begin", "attack", "b", stamp) == MOVED_ON
    assert bo.begin("attack") == NOT_THEIRS
    assert [*ana.choices] == ["Guard"]


def test_with_automatic_dice_a_player_can_still_spend_points(gm):
    gm.do("dice auto")
    Phone(gm, "Ana").play("attack", "Guard", "add OP", "*")
    assert pools(gm, "Ana")["op"] == 2


def test_a_player_places_their_wounds_die_by_die():
    units = [
        {"name": "Ana", "side": "crew", "upp": "999777"},
        {"name": "Thug", "side": "gang", "upp": "777777", "weapon": "rifle"},
    ]
    gm = gm_of({"rules": "ugm", "units": units})
    ana = Phone(gm, "Ana")
    gm.do("damage Ana 1 on=END")
    gm.do("!Thug: attack Ana roll=6,6 damage=1,2,3")
    ana.play("", "STR", "DEX", "STR")
    assert pools(gm, "Ana") == {"str": 5, "dex": 7, "end": 8}


def test_a_seat_follows_a_rename_into_the_next_fight_but_the_oppositions_does_not(gm):
    ana, guard = Phone(gm, "Ana"), Phone(gm, "Guard")
    secrets = {side: Seats(gm).link_for(side) for side in ("crew", "guards")}
    gm.do("rename Ana Anastasia")
    later = Encounter(next_fight(gm, None, "later").save, interactive=True)
    later.do("add Guard side=guards")
    for phone in ana, guard:
        phone.room.turn_to(later)
    assert "attack" in ana.verbs
    assert guard.seat["units"] == []
    assert Seats(later).links == {secrets["crew"]: "crew"}


def test_a_unit_that_changes_sides_or_is_taken_back_is_out_of_its_players_hands(gm):
    ana = Phone(gm, "Ana")
    gm.do("set Ana side=guards")
    assert ana.verbs == []
    gm.do("undo")
    ana.play("attack")
    Seats(gm).take_back(Seats(gm).taken[0])
    assert ana.tap("answer", "g") == NOT_THEIRS


def test_with_no_seats_nothing_is_asked_or_stored(gm, home):
    gm.do("Guard: attack Ana")
    assert gm.waiting.question.roll
    assert b"seated" not in gm.save.head_file.read_bytes()
    assert not (home / "seats").exists()


def test_a_page_has_the_walls_and_doors_that_the_sides_board_has():
    gm = gm_of("deck-plan")
    ground, sent = gm.board("crew").map, Phone(gm, side="crew").page["fight"]["map"]["edges"]
    expected = [
        [x, y, side, *barrier]
        for x in range(ground.columns + 1)
        for y in range(ground.rows + 1)
        for side, barrier in (("n", ground.north((x, y))), ("w", ground.west((x, y))))
        if barrier
    ]
    assert sorted(sent) == sorted(expected) != []


def test_what_a_player_types_never_says_who_acts():
    gm = gm_of("kiln")
    Phone(gm, "Wren").play("concentrate", "Drake taunting")
    gm.refresh()
    said = " ".join(event.text for _, event in gm.log())
    assert "Wren is concentrating" in said and "Drake is concentrating" not in said


def test_a_player_hears_how_the_roll_went_before_a_trait_asks(home):
    folder = home / "library" / "house-rules"
    folder.mkdir(parents=True)
    (folder / "ours.yaml").write_text(
        "traits:\n"
        "  lucky: {for: everyone, when: misses, ask: 'Again?', do: reroll}\n"
        "  shaken: {for: everyone, when: is hit, do: suppress}\n"
    )
    gm = gm_of(DUEL | {"house_rules": "ours"})
    ana = Phone(gm, "Ana").play("attack", "Guard", "10")
    assert ana.waiting["text"] == "Ana (lucky), after a miss (rolled 10): Again?"
    ana.play("", "yes", "1")
    assert "Guard is suppressed." in str(ana.page["fight"]["log"])


def test_the_gm_adds_the_attackers_points_while_the_defender_thinks(gm):
    ana = Phone(gm, "Ana")
    gm.do("Guard: attack Ana")
    gm.turn_dial(next(each for each in gm.waiting.question.dials if each.key == "+"))
    assert ana.dials == {}
    ana.play("", "no")
    assert gm.refresh() and "+1 AP" in gm.waiting.question.prompt


def test_with_an_empty_gun_the_way_to_another_weapon_is_in_front():
    gun = {"name": "Gun", "degree": 5, "magazine": 1, "spares": 0}
    ana = {"name": "Ana", "side": "crew", "weapons": [gun, {"name": "Knife", "degree": 2}]}
    gm = gm_of({"rules": "d10", "units": [ana, {"name": "Guard", "side": "guards"}]})
    phone = Phone(gm, "Ana")

    def in_front():
        return [each["verb"] for each in phone.seat["offers"] if each["main"]]

    assert "draw" not in in_front()
    gm.do("set Ana ammo=0")
    assert "draw" in in_front() and "attack" not in in_front()


def test_a_player_who_has_acted_is_not_called_while_an_unseen_unit_has_a_slot(gm):
    ana = Phone(gm, "Ana")
    gm.do("add Sniper side=guards hidden=yes")
    script = Encounter(gm.save)
    for line in "Guard: attack Ana roll=10", "Ana: attack Guard roll=10", "pick Sniper":
        script.do(line)
    assert (ana.page["fight"]["status"], ana.seat["wanted"]) == ("Waiting for the GM", False)


def test_an_attack_that_can_only_be_prepared_is_asked_about_first():
    units = [DUEL["units"][0] | {"hp": 1, "max_hp": 3, "op": 0}, *DUEL["units"][1:]]
    gm = gm_of(DUEL | {"units": units})
    ana = Phone(gm, "Ana").play("attack", "Guard")
    assert ana.waiting["text"] == "That costs 2 AP. Does Ana spend 1 now, to attack next round?"
    assert (ana.tap("cancel"), pools(gm, "Ana")["ap"]) == (None, 1)
    ana.play("attack", "Guard", "yes")
    assert pools(gm, "Ana")["ap"] == 0


def test_nobody_is_called_once_the_fight_is_won():
    gm = gm_of("kiln")
    gm.do("initiative Brand totals=30")
    ana = Phone(gm, "Brand")
    assert ana.seat["wanted"]
    gm.do("damage foes 999")
    assert not ana.seat["wanted"] and "next" in ana.verbs


def test_draw_says_why_it_has_taken_the_place_of_attack():
    gm = gm_of(DUEL)
    gm.do('set Ana weapons="Bomb 5 magazine 1 ammo 0 spares 0, Gun 5"')
    assert "draw (Bomb is spent)" in [each["label"] for each in Phone(gm, "Ana").seat["offers"]]


def test_a_surprise_that_comes_after_a_players_defence_asks_them_again(gm):
    ana = Phone(gm, "Ana")
    gm.do("Guard: attack Ana")
    ana.tap("answer", "ap")
    gm.refresh()
    gm.turn_dial(next(each for each in gm.waiting.question.dials if each.key == "s"))
    assert [each.value for each in gm.waiting.question.choices] == ["op", "no"]


def test_one_who_cannot_pay_for_an_attack_is_told_why():
    gm = gm_of(DUEL)
    gm.paste("set Ana hp=1 ap=1 op=0\nBo: attack Guard defend=0 roll=10\nGuard: hold")
    seat = Phone(gm, "Ana").seat
    assert "attack" not in [each["verb"] for each in seat["offers"]]
    assert "costs 2 AP" in seat["bars"][0]
