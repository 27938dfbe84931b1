"""The guide's example is a working rule set, which needs no edit to any existing file."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def run_the_contract_suite_on(page, tmp_path):
    """In a copy of the project, with the files that the page shows."""
    ignore = shutil.ignore_patterns("__pycache__", "screens")
    for source, target in [("tracker", "tracker"), ("data", "tracker/data"), ("tests", "tests")]:
        shutil.copytree(ROOT / source, tmp_path / target, ignore=ignore)
    guide = page.read_text(encoding="utf-8")
    files = re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    assert len(files) == 4
    for name, text in files:
        path = tmp_path / name.replace("data/", "tracker/data/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    pytest = [sys.executable, "-m", "pytest", "-q", "--import-mode=importlib"]
    return subprocess.run(
        [*pytest, "tests/contract", "-k", "brawl"], cwd=tmp_path, capture_output=True, text=True
    )


def test_the_guides_example_passes_the_contract_suite(tmp_path):
    done = run_the_contract_suite_on(ROOT / "docs/new-rule-set.md", tmp_path)
    assert done.returncode == 0, done.stdout
