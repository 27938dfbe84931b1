import pytest

from tests.screens.conftest import play, sit
from tests.test_docs import ROOT, blocks

__all__ = ["play", "sit"]


@pytest.fixture(autouse=True)
def shelf(home):
    """The library has every set on the page. Call it to write another."""
    folder = home / "library/house-rules"
    folder.mkdir(parents=True)
    for name, _, text in blocks(ROOT / "docs/house-rules.md"):
        if name.startswith("library/"):
            (home / name).write_text(text, encoding="utf-8")

    def write(name, text):
        (path := folder / f"{name}.yaml").write_text(text, encoding="utf-8")
        return path

    return write
