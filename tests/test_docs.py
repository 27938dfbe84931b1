"""The manual is true: its examples run, its links lead somewhere, and its reference is current."""

import os
import re
import shlex
from pathlib import Path

import pytest

from tests.screens.desk import Desk
from tests.support import opening, shell
from tracker.engine.fields import specs
from tracker.rules import load_rules, rule_set_ids
from tracker.screens.home import HomePage
from tracker.screens.pages.page import KEY_NAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:`(\S+)`\n\n?)?```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def has_examples(page):
    kinds = {kind for _, kind, _ in blocks(page)}
    return bool(kinds & {"console", "yaml"}) and page.name != "new-rule-set.md"  # run elsewhere


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_examples_run_as_shown(page, home, monkeypatch):
    home.mkdir()
    monkeypatch.chdir(home)
    for name, kind, text in blocks(page):
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        if kind == "yaml" and re.search("^units:", text, re.MULTILINE):
            assert opening(text).fight.units
        for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] if kind == "console" else ():
            command, _, shown = example.partition("\n")
            program, *arguments = shlex.split(command)
            assert program == "tracker"
            done = shell(*arguments, status=None)
            if shown.strip():
                assert (done.stderr + done.stdout).strip() == shown.strip(), command
            else:
                assert done.returncode == 0, done.stderr


@every_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_tutorial_plays_as_written():
    """Each `keys` block is pressed in turn, and the `text` block after it must be on the screen."""
    desk, checked = Desk(HomePage), 0
    for _, kind, text in blocks(ROOT / "docs/first-fight.md"):
        if kind == "keys":
            for key in text.split():
                desk.press({"Enter": "enter", "Esc": "escape", "Space": " "}.get(key, key))
        elif kind == "text":
            for line in text.splitlines():
                desk.wait_for(line.strip())
                checked += 1
    desk.close()
    assert checked > 10


def cell(text):
    return text.replace("|", "\\|")


def test_the_command_reference_is_that_of_the_declarations():
    """Run with UPDATE_SNAPSHOTS=1 to write it again."""
    desk = Desk(HomePage).press("enter")
    actions, rules = desk.app.screen.actions(), desk.encounter.rules
    desk.close()
    commands = [
        f"| {f'`{each.key}`' if each.key else ''} | `{cell(each.syntax)}` | {cell(each.help)} |"
        for each in rules.common_commands()
    ]
    keys = [f"| `{KEY_NAMES.get(each.key, each.key)}` | {each.help} |" for each in actions]
    page = ROOT / "docs/commands.md"
    text = current = page.read_text(encoding="utf-8")
    for header, rows in [("| Key | Command | Does |", commands), ("| Key | Does |", keys)]:
        start = current.index("\n", current.index(header) + len(header) + 1) + 1
        current = current[:start] + "\n".join(rows) + current[current.index("\n\n", start - 1) :]
    if os.environ.get("UPDATE_SNAPSHOTS"):
        page.write_text(text := current, encoding="utf-8")
    assert text == current


@pytest.mark.parametrize("name", rule_set_ids())
def test_a_rule_sets_pages_name_all_its_commands_and_world_rules(name):
    rules = load_rules(name)
    text = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob(f"docs/{name}*.md"))
    words = [each.verb for each in rules.own_commands]
    words += [spec.name for spec in specs(type(rules.fight_type().options)).values()]
    assert [word for word in words if not re.search(f"(`|UNIT:]? ){word}[` :]", text)] == []
