"""Write down what a release stores and offers, for every later version to be held to.

    PYTHON_OF_THE_RELEASE tests/released/record.py COMMIT

It goes through the `tracker` command and the public Python names alone, so it runs on any release.
"""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
SAMPLES = {
    "ambush": "d10",
    "squad": "d10",
    "warehouse": "ugm",
    "boarding": "snapshot",
    "relay-station": "tne",
    "toll-bridge": "uwom",
}
EXPORTS = ("json", "yaml", "csv")


def tracker(*arguments, status=0):
    command = [sys.executable, "-P", "-m", "tracker", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert status in (None, done.returncode), done.stderr
    return done.stdout


def public_names():
    """By module, from the table that declares them."""
    page = (HERE.parents[1] / "docs/new-rule-set.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(tracker[\w.]*)` \| (.*) \|$", page, re.MULTILINE)
    return {module: re.findall(r"`(\w+)`", names) for module, names in rows}


def parameters(function):
    """Each with how it may be passed, and whether it must be."""
    found = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, each.default is each.empty] for each in found]


def python_surface():
    found = {}
    for module, names in public_names().items():
        for name in names:
            thing = getattr(import_module(module), name)
            members = {"": thing}
            if inspect.isclass(thing):
                own = (key for key in vars(thing) if not key.startswith("_"))
                members |= {f".{key}": getattr(thing, key) for key in own}
            for suffix, each in members.items():
                known = inspect.isfunction(each) or (each is thing and inspect.isclass(each))
                found[f"{module}:{name}{suffix}"] = parameters(each) if known else None
    return found


def shell_surface():
    """The flags of each subcommand."""
    listing = tracker("--help").partition("Commands:")[2]
    helps = {name: tracker(name, "--help") for name in re.findall(r"^  (\w+)", listing, re.M)}
    helps[""] = tracker("--help")
    return {name: re.findall(r"(?<= )--?[a-z][\w-]*", text) for name, text in helps.items()}


def vocabulary(rules):
    """Each command with its arguments, and each field and world rule with its values."""
    page = tracker("rules", rules)
    words = set()
    for label in re.findall(
        r"^  (\S.*)", page[re.search(r"^\S+ commands$", page, re.M).end() :], re.M
    ):
        first, *others = re.findall(r"(?<![\w-])[a-z][\w-]*", label)
        words |= {first, *(f"{first} {each}" for each in others)}
    return sorted(words)


def paths(value, prefix=""):
    """Every key in some JSON, with the keys above it."""
    if isinstance(value, list):
        return {path for each in value for path in paths(each, prefix)}
    pairs = value.items() if isinstance(value, dict) else ()
    return {p for key, each in pairs for p in {prefix + key, *paths(each, f"{prefix}{key}.")}}


def json_keys():
    """Of each subcommand that prints JSON. It needs an empty data folder."""
    tracker("new", "keys", "--from", "squad", "--seed", 1)
    tracker("do", "keys", "Reyes: note one")
    Path(sheet := os.environ["TRACKER_HOME"], "crew.csv").write_text("name,hp\nAna,3\n")
    runs = {
        "do": ["do", "keys", "roll 2d6"],
        "show": ["show", "keys"],
        "log": ["log", "keys"],
        "list": ["list"],
        "check": ["check", "duel"],
        "import": ["import", Path(sheet, "crew.csv")],
        "simulate": ["simulate", "duel", "-n", 1, "--vary", "naturals=yes,no"],
    }
    found = {name: paths(json.loads(tracker(*run, "--json"))) for name, run in runs.items()}
    # The keys under `rounds` are the lengths of the fights that were played.
    return {name: sorted(p for p in each if not p[-1].isdigit()) for name, each in found.items()}


def store(sample, folder):
    """Play a little, then export the fight in each form and keep what can be kept of it."""

    def board(*arguments):
        return json.loads(tracker(*arguments, "--json"))

    tracker("new", sample, "--from", sample, "--seed", 1)
    expected = {"start": (now := board("show", sample))}
    first = now["units"][0]
    tracker("do", sample, f'condition "{first["name"]}" dazed dm=-1')
    for _ in range(8):
        now = board("do", sample, "next" if now["round_over"] else "auto")
    expected |= {"board": board("do", sample, "undo"), "log": board("log", sample), "done": 8}
    for form in EXPORTS:
        tracker("export", sample, folder / f"{sample}.{form}")
    expected["scenario"] = board("check", folder / f"{sample}.yaml")
    expected["sheet"] = board("import", folder / f"{sample}.csv")
    tracker("keep", sample, "party", first["side"], f"{sample} party")
    tracker("keep", sample, "template", first["name"], f"{sample} one")
    tracker("keep", sample, "weapon", first["name"], f"{sample} weapon", status=None)
    expected["commands"] = [f"party {sample} party", f'reinforce "{sample} one" 1 others']
    if SAMPLES[sample] != "uwom":
        expected["commands"].append(f'add Bearer weapon="{sample} weapon"')
    tracker("new", "kept", "--rules", SAMPLES[sample], "--seed", 1)
    expected["kept"] = board("do", "kept", *expected["commands"])
    tracker("delete", "kept")
    return expected


def write(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def main(commit):
    folder = HERE / commit
    (folder / "exports").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        offered = {"json": json_keys(), "shell": shell_surface(), "python": python_surface()}
        offered["rules"] = {each: vocabulary(each) for each in SAMPLES.values()}
        write(folder / "offered.json", offered)
        write(folder / "stored.json", {each: store(each, folder / "exports") for each in SAMPLES})
        shutil.copytree(Path(home, "library"), folder / "library")
    guide = subprocess.check_output(["git", "show", f"{commit}:docs/new-rule-set.md"], cwd=HERE)
    example = re.findall(rb"^`\S+`\n\n```\w+\n.*?^```\n", guide, re.MULTILINE | re.DOTALL)
    (folder / "brawl.txt").write_bytes(b"\n".join(example))


if __name__ == "__main__":
    main(sys.argv[1])
