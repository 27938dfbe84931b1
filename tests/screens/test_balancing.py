"""Balancing in the app."""


def test_one_key_applies_the_numbers_and_one_undoes_them(play):
    desk = play("duel").press("=", "0", "enter")
    assert "at least 1" in desk.bar
    desk.press("backspace", "5", "enter").wait_for("use these numbers")
    assert "Best: 2 × Voss" in desk.text
    assert len(desk.press("enter").encounter.fight.units) == 3
    assert len(desk.press("u").encounter.fight.units) == 2
