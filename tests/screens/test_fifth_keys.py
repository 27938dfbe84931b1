"""Fifth edition, by its keys."""


def test_half_that_was_typed_can_be_switched_off(play):
    desk = play("kiln").command('save Drake dex 10 for="4d6 cold half"')
    assert "half: yes" in desk.bar
    assert "half: yes" not in desk.press("h").bar


def test_what_may_give_advantage_is_named_beside_its_key(play):
    desk = play("kiln").command("set party advantage_from=Ambush")
    bar = desk.press("a", "enter").bar
    assert "a advantage (Ambush)  d disadvantage" in bar and "()" not in bar


def test_initiative_takes_the_players_totals(play):
    desk = play("kiln").press("j", "enter", "=")
    assert "The totals of Brand, Wren and Ysolde" in desk.bar
    desk.press(*"4 27 9", "enter")
    assert "Wren's turn" in desk.text
