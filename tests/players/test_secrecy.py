"""Paired fights: no byte that a player is sent depends on what their side does not know."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.players.phones import DUEL, Phone, any_tap, gm_of
from tracker.encounter import Encounter
from tracker.encounter.next_fight import next_fight
from tracker.engine.errors import Refusal
from tracker.engine.order import Order
from tracker.players.taps import NOT_YET

# What no side can see of an enemy, in each game that has it.
NUMBERS = ["op=9", "defence=9", "armour=cloth", "armour=3", "ac=2", "ac=19", "notes=secret"]


def quietly(gm, *lines):
    """As from a script: the tracker rolls, and nobody is asked."""
    gm.interactive = False
    for line in lines:
        gm.do(line)
    gm.interactive = True


def add_secrets(gm, players):
    enemy = next(side for side in gm.fight.sides if side != players)
    seen = [unit for unit in gm.fight.units.values() if unit.side != players]
    lines = [f"set #{unit.id} {number}" for unit in seen for number in NUMBERS]
    lines += [f'condition "{enemy}" lucky dm=2 secret', f'add Lurker side="{enemy}" hidden=yes']
    if ground := gm.board(players).map:  # in the open, where it is in the way
        x, y = ground.places[next(u.id for u in gm.fight.units.values() if u.side == players)]
        spots = [ground.name((x + right, y)) for right in (-1, 1, 2) if x + right >= 0]
        lines += [f'add Lurker side="{enemy}" hidden=yes at={at}' for at in spots]
    for line in lines:
        with suppress(Refusal):
            quietly(gm, line)


def previews(phone):
    question = phone.room.seat(phone.side, phone.player).question
    if not (question and (pointing := question.pointing)):
        return None
    x, y = pointing.start
    near = [(x + right, y + down) for right in range(-3, 4) for down in range(-3, 4)]
    return [(pointing.preview(at), list(pointing.trace(at))) for at in near]


def probe(chance, gms, phones, offer):
    """Go through a command as far as its dice or its square, whose outcome may rightly differ."""
    done, asked = [gm.commands_done for gm in gms], 0
    tap = "begin", offer["verb"], offer["unit"]
    for _ in range(6):
        one, other = (phone.tap(*tap) for phone in phones)
        assert one == other
        for gm in gms:
            gm.refresh()
        if one or not gms[0].waiting:
            break
        assert phones[0].sent == phones[1].sent
        assert previews(phones[0]) == previews(phones[1])
        if not (question := (page := phones[0].page)["seat"]["question"]):
            break
        asked, tap = asked + 1, any_tap(chance, page)
        if question["kind"] in ("roll", "place") and tap[0] == "answer":
            break
    for gm, before in zip(gms, done, strict=True):
        if gm.waiting:
            gm.cancel()
        elif gm.commands_done > before:
            gm.do("undo")
    return asked


def pair(sample):
    """One fight, and its copy with secrets added. All the party is seated."""
    plain = gm_of(sample.path.read_text())
    secret = Encounter(plain.saves.duplicate("fight", "other"), interactive=True)
    secret.save.write(replace(secret.head, state=secret.head.state | {"name": plain.fight.name}))
    secret.refresh()
    players = plain.fight.players
    names = [unit.name for unit in plain.fight.units.values() if unit.side == players]
    phones = [Phone(gm, *names) for gm in (plain, secret)]
    add_secrets(secret, players)
    assert len(secret.fight.units) > len(plain.fight.units)
    return [plain, secret], phones


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_an_attack_on_a_player_tells_nothing_before_its_die(sample):
    gms, phones = pair(sample)
    units = gms[0].fight.units.values()
    target = next(unit for unit in units if unit.side == phones[0].side)
    for attacker in (unit for unit in units if unit.side != target.side):
        for gm in gms:
            gm.do(Order("attack", f"#{attacker.id}", {"target": f"#{target.id}"}, forced=True))
        assert phones[0].sent == phones[1].sent


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_questions_targets_odds_and_refusals_tell_nothing(sample):
    gms, phones = pair(sample)
    plain, secret = gms
    chance, asked = random.Random(1), 0
    while asked < 12 and not plain.fight.round_over:
        assert phones[0].sent == phones[1].sent
        secret.do(Order("damage", guided=True))
        assert phones[0].sent == phones[1].sent
        secret.cancel()
        while secret.fight.active and secret.fight.active not in plain.fight.units:
            quietly(secret, "next")
        offers = phones[0].seat["offers"]
        for offer in chance.sample(offers, min(5, len(offers))) + offers[:1]:
            asked += probe(chance, gms, phones, offer)
        for gm in gms:
            quietly(gm, "next")
    assert asked
    assert b"Lurker" not in phones[1].sent


def test_a_hidden_units_turn_reads_like_a_busy_gm():
    units = [
        {"name": "Ana", "side": "crew", "upp": "777777"},
        {"name": "Thug", "side": "gang", "upp": "777777"},
    ]
    lurking, busy = (gm_of({"rules": "ugm", "units": units}, name) for name in ("one", "other"))
    for gm in lurking, busy:
        quietly(gm, "set Ana place=1")
    quietly(lurking, "add Lurker side=gang hidden=yes", "set Ana place=2", "set Lurker place=1")
    quietly(lurking, "round")
    quietly(busy, "round")
    busy.do(Order("damage", guided=True))
    assert lurking.board().to_json()["active"] == "Lurker"
    assert [Phone(gm, "Ana").begin("attack") for gm in (lurking, busy)] == [NOT_YET, NOT_YET]


def test_an_unseen_attacker_is_not_named_and_its_roll_is_not_shown():
    gm = gm_of(DUEL)
    ana = Phone(gm, "Ana")
    quietly(gm, "add Sniper side=guards", "set Sniper dark=yes")
    gm.do("Sniper: attack Ana")
    assert ana.waiting["text"].startswith("Someone unseen attacks Ana,")
    ana.play("", "no")
    assert (ana.waiting, ana.verbs) == ({"text": "", "so_far": [], "roll": None}, [])
    assert gm.refresh() and gm.waiting.question.roll


def test_a_refusal_never_names_what_is_in_the_way():
    units = [
        {"name": "Ana", "side": "crew", "upp": "777777", "at": "A1", "place": 1},
        {"name": "Lurker", "side": "gang", "upp": "777777", "at": "B1", "hidden": "yes"},
    ]
    gm = gm_of({"rules": "ugm", "map": ". . .\n. . .\n", "units": units})
    ana = Phone(gm, "Ana").play("move")
    assert ana.seat["question"]["reach"][0][1] == "1"
    assert ana.tap("answer", "B1") == "That cannot be done. Ask the GM."


def test_a_search_costs_the_same_when_there_is_nobody_to_find():
    pages = []
    for name, lines in ("one", []), ("other", ["add Lurker side=guards hidden=yes"]):
        gm = gm_of(DUEL | {"name": "fight"}, name)
        quietly(gm, "Guard: attack Bo roll=10", "Bo: hold", "set Ana slot=3", *lines)
        page = Phone(gm, "Ana").play("recon", "10").page
        pages.append((page["fight"]["log"], page["fight"]["units"]))
    assert pages[0] == pages[1]
    assert pages[0][0][-1][0] == "Ana seeks the enemy. Rolled 10: nothing."


def test_an_alias_is_all_that_the_players_see():
    ghoul = {"name": "Baron Voss", "alias": "Hooded man", "side": "guards", "count": 2}
    gm = gm_of(DUEL | {"units": [*DUEL["units"], ghoul]})
    ana = Phone(gm, "Ana").play("attack")
    assert [*ana.choices] == ["Guard", "Hooded man 1", "Hooded man 2"]
    ana.play("", "Hooded man 2")
    assert ana.waiting["text"].startswith("Ana attacks Hooded man 2:")
    ana.play("", "1")
    gm.do("Baron Voss 2: attack Ana")
    assert ana.waiting["text"].startswith("Hooded man 2 attacks Ana")
    assert b"Voss" not in ana.sent
    quietly(gm, "set Baron Voss 2 alias=none")
    assert b"Voss" in ana.sent


def test_an_alias_and_a_real_name_are_never_the_same():
    gm = gm_of(DUEL)
    quietly(gm, "add Voss side=guards alias=Thug", "add Thug side=guards")
    assert [each.name for each in gm.board("crew").units.values()][-2:] == ["Thug", "Thug 2"]


def test_an_ambusher_has_its_public_name_while_its_victim_places_the_wound():
    lurker = {"name": "Corsair 2", "side": "foes", "hidden": True, "weapon": "Rifle"}
    gm = gm_of({"rules": "ugm", "units": [{"name": "Ana", "side": "crew", "str": 6}, lurker]})
    phone = Phone(gm, "Ana")
    gm.do("!Corsair 2: attack Ana range=short roll=6,6 damage=1,1,1")
    name = phone.page["fight"]["units"][1]["name"]
    assert f"{name} attacks Ana: hit." in str(phone.waiting)
    gm.answer(gm.waiting.question.default)
    assert phone.page["fight"]["units"][1]["name"] == name


@pytest.mark.parametrize("away", ["hidden", "benched"])
def test_narration_has_the_alias_of_one_who_is_yet_to_be_met(away):
    voss = {"name": "Voss", "alias": "Hooded man", "side": "guards", away: True}
    gm = gm_of(DUEL | {"units": [*DUEL["units"], voss]})
    ana = Phone(gm, "Ana")
    gm.do("tell Voss is near.")
    with pytest.raises(Refusal, match="gives away"):
        gm.do("tell so is voss")
    assert b"Hooded man is near." in ana.sent and b"Voss" not in ana.sent


def test_the_name_of_one_who_got_away_masked_is_still_minded_two_fights_on():
    voss = {"name": "Ilya Voss", "alias": "Shadow", "side": "guards"}
    gm = gm_of(DUEL | {"units": [*DUEL["units"], voss]})
    for name in "second", "third":
        gm = Encounter(next_fight(gm, None, name).save)
        with pytest.raises(Refusal, match="whom crew knew as Shadow"):
            gm.do("tell You hear Voss laugh.")
    gm.do("!tell It was Ilya Voss.")
    assert gm.do("tell Voss laughs.").events[0].told["crew"] == "Voss laughs."


def test_during_a_hidden_units_batch_the_next_pass_is_shown_and_not_the_rounds_end():
    sniper = {"name": "Sniper", "side": "guards", "hidden": True}
    gm = gm_of(DUEL | {"units": [*DUEL["units"], sniper]})
    quietly(gm, "Ana: attack Guard ap=1 roll=10", "Guard: attack Ana roll=10", "Bo: hold")
    assert gm.board().to_json()["active"] == "Sniper"
    during = gm.board("crew").to_json()
    quietly(gm, "Sniper: hold")
    assert during == gm.board("crew").to_json() and during["active"] == "Guard"


def test_one_who_got_away_masked_returns_under_the_same_alias(tmp_path):
    voss = {"name": "Voss", "alias": "Shadow", "side": "guards"}
    first = gm_of(DUEL | {"units": [*DUEL["units"], voss]})
    added = Encounter(next_fight(first, None, "second").save)
    added.do("add Voss side=guards hidden=yes")
    (path := tmp_path / "lair.yaml").write_text("units: [{name: Voss, side: guards, hidden: yes}]")
    for gm in added, Encounter(next_fight(first, path, "third").save):
        gm.paste("tell Voss laughs.\nreveal Voss")
        heard = str([each.event.wording("crew") for each in gm.log()])
        assert "Shadow laughs." in heard and "Shadow appears." in heard and "Voss" not in heard
