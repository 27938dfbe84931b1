import os
import shutil

import pytest

from tests.players.phones import DUEL, gm_of
from tests.web.serving import Served


@pytest.fixture
def serve(home):
    servers = []

    def serve(scenario=DUEL):
        servers.append(Served(gm_of(scenario)))
        return servers[-1]

    yield serve
    for each in servers:
        each.close()
    assert [path.read_text() for path in home.glob("bugs/*")] == []


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "chromium is not installed"
        )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # No name resolves, so the browser can reach nothing but the addresses that it is given.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=program, args=[offline])
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium):
    """Opens a link in a browser of its own. No script may fail, or break the content policy."""
    contexts, errors = [], []

    def browse(link, touch=True):
        size = {"width": 390, "height": 844} if touch else {"width": 1920, "height": 1080}
        contexts.append(chromium.new_context(viewport=size, has_touch=touch, is_mobile=touch))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Policy" in line.text and errors.append(line.text))
        page.goto(link)
        return page

    yield browse
    for each in contexts:
        each.close()
    assert errors == []
