"""A key means the same in every game that ships."""

from tracker.rules import load_rules, rule_set_ids

MEANINGS = {
    "a": {"attack"},
    "b": {"recover", "stabilise", "aid"},
    "d": {"damage"},
    "f": {"range"},
    "g": {"aim"},
    "h": {"hold"},
    "j": {"initiative"},
    "k": {"act"},  # Snapshot's other actions are one command
    "L": {"reload"},
    "l": {"stance"},
    "m": {"move"},
    "p": {"preempt", "reaction"},
    "r": {"recon"},
    "s": {"suppress"},
    "t": {"task", "check", "throw", "save"},
    "w": {"wake"},
}


def test_each_single_key_has_one_meaning():
    found = {}
    for command in (each for name in rule_set_ids() for each in load_rules(name).own_commands):
        if len(command.key) == 1:
            found.setdefault(command.key, set()).add(command.verb)
    assert found == MEANINGS
