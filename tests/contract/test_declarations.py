"""Every rule set declares itself fully, and ships data that loads."""

import re

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.support import Game
from tracker.engine.roster.muster import entry_for
from tracker.files.library import Library
from tracker.files.shipped import rules_in_brief
from tracker.rules import load_rules, rule_set_ids

every_rule_set = pytest.mark.parametrize("name", rule_set_ids())


@every_rule_set
def test_commands_have_help_and_keys_of_their_own(name):
    rules = load_rules(name)
    keys = [each.key for each in rules.commands.values() if each.key]
    assert len(keys) == len(set(keys))
    assert all(each.help and each.usage for each in rules.commands.values())
    common = {"next": "n", "round": "N", "damage": "d", "heal": "H", "reload": "L"}
    for each in rules.own_commands:
        chord = re.fullmatch("k[a-z]", each.key)
        assert chord or each.key in [*"abfghjklmprstwy", "", common.get(each.verb)]
    assert "a" in keys


@every_rule_set
def test_it_ships_a_sample_a_reference_and_two_tactics(name):
    assert [sample for sample in SAMPLES if sample.rules == name]
    assert rules_in_brief(load_rules(name))
    assert {"aggressive", "cautious"} <= set(load_rules(name).tactics)


@every_rule_set
def test_a_fight_can_be_built_from_nothing_with_every_template(name):
    game, templates = Game({"rules": name}), Library(name).section("templates")
    game.do("add Newcomer side=crew", *(f'reinforce "{each}" 2' for each in templates))
    assert len(game.fight.units) == 1 + 2 * len(templates) > 1
    assert game.fight.round == 1
    assert not game.fight.round_over


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_a_party_keeps_its_wounds_and_a_template_does_not(sample):
    game = Game(sample.path.read_text())

    def written(*scopes):
        units = game.fight.units.values()
        return [entry_for(game.rules, game.fight, unit, scopes) for unit in units]

    def health(game):
        return [[pool.value for pool in game.board().row(u).health] for u in game.fight.units]

    fresh, templates = health(game), written("sheet")
    game.do(*(f'damage "{side}" 2' for side in game.fight.sides * 3))
    assert health(game) != fresh
    assert written("sheet") == templates
    next_fight = Game({"rules": sample.rules, "units": written("sheet", "lasting")})
    assert health(next_fight) == health(game)


@every_rule_set
def test_an_action_that_games_share_has_one_key_and_one_word(name):
    shared = {"attack": "a", "move": "m", "recon": "r", "range": "f", "task": "t", "wake": "w"}
    shared |= {"recover": "b", "initiative": "j"}
    own = [each for each in load_rules(name).own_commands if each.verb in shared]
    own = [each for each in own if (name, each.verb) != ("uwom", "recover")]  # that is a weapon's
    assert [(each.key, each.label) for each in own] == [(shared[each.verb], "") for each in own]
    assert own
