"""The page in Chromium, by touch, by keyboard and by its accessibility tree."""

import pytest

from tests.players.phones import DUEL
from tests.terminal.driver import eventually
from tracker.encounter.seats import Seats

SETTLE = 400  # ms, after which a tap is not taken for the second of two


def seated(browse, served, name, side="crew", **how):
    page = browse(served.links[side], **how)
    if how.get("touch") is False:
        page.get_by_text("Who do you play?").press("Enter")
    page.get_by_role("button", name=name).press("Enter")
    Seats(served.gm).accept(eventually(lambda: Seats(served.gm).requests)[0])
    page.get_by_role("button", name="Attack").wait_for()
    return page


def where(gm, name):
    gm.refresh()
    return next(each["at"] for each in gm.board().to_json()["units"] if each["name"] == name)


def test_by_touch_a_move_is_on_the_map_and_an_attack_is_three_taps(serve, browse):
    served = serve("squad")
    page = seated(browse, served, "Reyes", "squad")
    assert "Your move" in page.title()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    sizes = [each.bounding_box() for each in page.locator("#dock button:visible").all()]
    assert min(min(each["width"], each["height"]) for each in sizes) >= 44

    def tap(target):
        page.wait_for_timeout(SETTLE)
        target.tap()

    tap(page.get_by_role("button", name="Move"))
    page.locator(".reach").wait_for()
    page.wait_for_timeout(SETTLE)
    own, foe = (page.locator(f".token[data-key={key}]").bounding_box() for key in "rs")
    beside = own["x"] + own["width"] / 2 + (foe["x"] - own["x"]) / 4, own["y"] + own["height"] / 2
    page.touchscreen.tap(*beside)
    page.get_by_text("D4: toward the enemy: 2 AP").wait_for()
    assert where(served.gm, "Reyes") == "C4"
    page.touchscreen.tap(*beside)
    eventually(lambda: where(served.gm, "Reyes") == "D4")
    served.gm.do("undo")
    tap(page.get_by_role("button", name="Attack"))
    tap(page.locator(".target[data-key=s]"))
    tap(page.get_by_role("button", name="Roll d10"))
    page.locator("#latest").get_by_text("Reyes attacks Sentry. Rolled").wait_for()


def test_by_keyboard_the_focus_follows_each_question(serve, browse):
    served = serve("squad")
    page = seated(browse, served, "Reyes", "squad", touch=False)
    page.locator("button:focus", has_text="Attack").wait_for()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    page.get_by_role("combobox", name="Where").wait_for()
    ground = page.get_by_role("application", name="Reyes at C4")
    ground.press("ArrowLeft")
    page.get_by_role("status").get_by_text("B4: away from the enemy").wait_for()
    ground.press("Enter")
    eventually(lambda: where(served.gm, "Reyes") == "B4")
    served.gm.do("undo")
    page.get_by_role("button", name="Attack").press("Enter")
    for focused in "Warden", "Roll d10":
        page.locator("button:focus", has_text=focused).wait_for()
        page.keyboard.press("Enter")
    page.locator("[aria-live]", has_text="Reyes attacks Warden. Rolled").wait_for(state="attached")
    spoken = page.get_by_role("region", name="Your character").aria_snapshot()
    assert "HP 3 of 3" in spoken and "♥" not in spoken


def at_once(page, spend):
    spend.dblclick()


def after_the_next_question(page, spend):
    spend.click()
    page.get_by_text("who has spent 2").wait_for()
    page.wait_for_timeout(SETTLE)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


@pytest.mark.parametrize("tap_twice", [at_once, after_the_next_question])
def test_a_double_tap_spends_one_point(serve, browse, tap_twice):
    served = serve()
    page = seated(browse, served, "Ana")
    served.gm.do("Guard: attack Ana")
    page.get_by_text("who has spent 1").wait_for()
    tap_twice(page, page.get_by_role("button", name="Def OP"))
    page.get_by_text("who has spent 2").wait_for()
    page.get_by_role("button", name="No").press("Enter")
    page.get_by_text("Waiting for the GM").wait_for()
    served.gm.refresh()
    assert served.gm.waiting.order.answers["spend"] == ["op", "no"]


def test_names_stay_text(serve, browse):
    name = "<img src=x onerror=alert(1)>"
    units = [*DUEL["units"], {"name": name, "side": "guards"}]
    served = serve(DUEL | {"name": name, "units": units})
    page = seated(browse, served, "Ana")
    served.gm.do("tell <script>alert(1)</script>")
    page.locator("#log").get_by_text("<script>alert(1)</script>").wait_for()
    page.get_by_role("button", name="Attack").press("Enter")
    page.get_by_role("button", name=name).wait_for()
    assert page.locator("body img, body script").count() == 0
    Seats(served.gm).change_links()
    page.get_by_text("Ask the GM for the new one.").wait_for()
    assert "Guard" not in page.content()


def test_the_map_scrolls_to_where_a_grenade_is_aimed(serve, browse):
    units = [
        {"name": "Ana", "side": "crew", "at": "A1", "initiative": 1},
        {"name": "Bo", "side": "foes", "at": "X2", "initiative": 6},
    ]
    page = seated(
        browse, serve({"rules": "snapshot", "map": f"{'.' * 24}\n" * 2, "units": units}), "Ana"
    )
    for name in "Other action", "Throw-grenade":
        page.wait_for_timeout(SETTLE)
        page.get_by_role("button", name=name).tap()
    page.get_by_text("It would catch Bo").wait_for()
    assert 0 < page.locator(".cursor").bounding_box()["x"] < 390


def test_a_room_that_the_side_has_seen_is_named_on_the_map(serve, browse):
    page = seated(browse, serve("deck-plan"), "Imre")
    names = page.locator("#map .room").all_text_contents()
    assert "Bridge" in names and "Hold" not in names
