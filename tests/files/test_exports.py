"""The report, and the roster as a scenario and as CSV."""

import csv
import io

import pytest
from markdown_it import MarkdownIt

from tests.support import saved
from tracker.engine.roster.muster import entry_for
from tracker.engine.tree.yaml import parse_yaml
from tracker.engine.views.board import Board
from tracker.exports import export
from tracker.exports.to_library import keep_party, keep_template
from tracker.files.importers import import_text
from tracker.files.library import Library
from tracker.files.scenario import open_scenario
from tracker.files.shipped import samples

AWKWARD = [
    "=SUM(A1)",
    "+1 sword",
    "@home",
    "-x",
    "'=quoted",
    "007",
    "No",
    "Guard #2",
    '<b>"A", b</b>',
    "[x](http://y)",
    "*a* _b_ `c` | ~~d~~ &amp; \\",
    "1. First",
    "# Top",
    "{a: b}",
    "Total",
    "Name",
]


def awkward_fight():
    units = [{"name": name, "side": "=a", "notes": name} for name in AWKWARD]
    return saved({"name": "<i>Odd</i> #", "rules": "ugm", "units": units})


def rendered(markdown):
    """The text of each run, which must hold no markup at all."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    runs = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for run in runs for child in run} == {"text"}
    assert not {"html_block", "ordered_list_open"} & {token.type for token in tokens}
    return ["".join(child.content for child in run) for run in runs]


def test_the_report_goes_round_by_round_to_the_final_state():
    fight = saved("{name: Duel, rules: ugm, units: [{name: Ana, side: a}, {name: Bo, side: b}]}")
    for line in "note one", "round", "note oops", "undo", "damage Bo 3 on=end":
        fight.do(line)
    report = export(fight, "report")
    headings = [line for line in report.splitlines() if line.startswith("#")]
    assert headings == [
        "# Duel",
        "## Who did what",
        "## Round 1",
        "## Round 2",
        "## Final state, in round 2",
    ]
    assert report.index("one") < report.index("## Round 2") and "oops" not in report
    assert "\n| Bo | b | STR 7, DEX 7, END 4 | " in report


def test_the_report_opens_with_who_is_left_and_skips_empty_rounds():
    units = "[{name: Ana, side: a}, {name: Rat, side: b, count: 2}]"
    fight = saved(f"{{name: Duel, rules: ugm, units: {units}}}")
    for line in "round", "set Rat 2 str=0 dex=0 end=0", "round":
        fight.do(line)
    runs = rendered(export(fight, "report"))
    assert runs[2] == "It is undecided."
    assert runs[3:6] == ["a: 1 of 1 standing.", "b: 1 of 2 standing. Dead: Rat 2.", "Round 2"]
    assert "Round 3" not in runs


def test_names_in_a_report_stay_text():
    fight = awkward_fight()
    for unit in list(fight.fight.units):
        fight.do(f"condition #{unit} wet")
    runs = rendered(export(fight, "report"))
    assert runs[0] == "<i>Odd</i> #"
    assert set(AWKWARD) <= set(runs)
    assert {event.text for _, event in fight.log() if "wet" in event.text} <= set(runs)


def test_a_sides_report_does_not_depend_on_what_it_has_not_seen():
    def report(name, extra, secrets):
        units = f"{extra} {{name: Ana, side: a}}, {{name: Bo, side: b, notes: {name}}}"
        fight = saved(f"{{name: Duel, rules: ugm, units: [{units}]}}", name)
        for line in *secrets, "condition Bo wet", "round", *secrets:
            fight.do(line)
        return export(fight, "report", "a")

    plain = report("plain", "", [])
    assert "wet" in plain
    assert plain == report("trap", "{name: Spy, side: c, hidden: yes},", ["damage Spy 1", "note x"])


def test_no_cell_is_a_formula_and_each_imports_back_as_itself():
    text = export(awkward_fight(), "csv")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'=SUM(A1)" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@0"))]
    imported = import_text(text)
    assert imported.remarks == []
    units = imported.scenario["units"]
    assert [(u["name"], u["side"], u["notes"]) for u in units] == [(n, "=a", n) for n in AWKWARD]


def test_awkward_names_survive_a_scenario():
    fight = open_scenario(parse_yaml(export(awkward_fight(), "scenario"))).fight
    assert [unit.name for unit in fight.units.values()] == AWKWARD


def carried(rules, fight):
    """What a unit takes from one fight to the next."""
    return {
        unit.name: (entry_for(rules, fight, unit, ["sheet"]), rules.row(fight, unit, None).health)
        for unit in fight.units.values()
    }


@pytest.mark.parametrize("sample", samples(), ids=lambda each: each.id)
def test_a_bloodied_roster_comes_back_the_same_by_every_way_out(sample):
    fight = saved(sample.path.read_text(encoding="utf-8"))
    for number, unit in enumerate(list(fight.fight.units)):
        fight.do(f"damage #{unit} {number % 5 + 1}")
        keep_template(fight, unit, f"t{number}")
    for side in fight.fight.sides:
        keep_party(fight, side, side)
    imported = import_text(export(fight, "csv"))
    assert (imported.remarks, Library(sample.rules).problems()) == ([], [])
    parties = {"rules": sample.rules, "units": [{"party": side} for side in fight.fight.sides]}
    scenario = parse_yaml(export(fight, "scenario"))
    rules, again, _ = open_scenario(scenario)
    assert again.options == fight.fight.options
    if ground := fight.board().map:
        assert Board(rules, again).map.places == ground.places
    for tree in scenario, imported.scenario, parties:
        rules, again, _ = open_scenario(tree, seed=1)
        assert carried(rules, again) == carried(rules, fight.fight)
    for number in range(len(fight.fight.units)):
        alone = {"rules": sample.rules, "units": [{"template": f"t{number}", "side": "a"}]}
        assert len(open_scenario(alone).fight.units) == 1
