"""Themes: palettes from themes/*.yaml and the GM's own folder, and which was last chosen."""

import re
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import msgspec
from rich.style import Style

from tracker.engine.errors import Malformed, quoted
from tracker.engine.text import clean, match_word
from tracker.engine.tree import Tree, as_pairs, as_text, line_of, located
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.reading import naming, read_text
from tracker.folders import home
from tracker.storage.atomic import replace_file

DEFAULT = "dark"
SHIPPED = Path(import_module("tracker.themes").__path__[0])
_PAPER = Style(color="#000000", bgcolor="#ffffff")  # for a QR code, in any theme
_COLOUR = re.compile(r"#?([0-9a-fA-F]{6})")


class Palette:
    def __init__(self, name: str, colours: dict[str, str], sides: list[str]) -> None:
        self.name, self.colours, self.sides = name, colours, sides
        self._styles: dict[tuple[str, str], Style] = {}

    def style(self, ink: str, ground: str) -> Style:
        """An ink is a colour's name or `side:N`, and perhaps `bold`, `lit` or `reverse`."""
        if ink == "paper":
            return _PAPER
        if (ink, ground) not in self._styles:
            colour, *extras = ink.split()
            side = colour.removeprefix("side:")
            self._styles[ink, ground] = Style(
                color=self.sides[int(side) % len(self.sides)]
                if side.isdigit()
                else self.colours[colour],
                bgcolor=self.colours["selection" if "lit" in extras else ground],
                bold="bold" in extras or None,
                reverse="reverse" in extras or None,
            )
        return self._styles[ink, ground]

    @property
    def css_variables(self) -> dict[str, str]:
        roles = {
            "ground": "background",
            "ink": "plain",
            "band": "band",
            "frame": "frame",
            "caption": "heading",
            "faint": "quiet",
            "highlight": "key",
        }
        return {variable: self.colours[colour] for variable, colour in roles.items()}


class Themes:
    """The GM's own themes are read at once, so that a broken one is reported at the start."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self._default = _read(SHIPPED / f"{DEFAULT}.yaml", None)
        self._own: dict[str, Palette] = {}
        for path in sorted((home() / "themes").glob("[!.]*.y*ml")):
            try:
                self._own[clean(path.stem)] = _read(path, self._default)
            except Malformed as error:
                self.problems.append(f"Theme skipped. {error}")

    @property
    def names(self) -> list[str]:
        shipped = sorted(path.stem for path in SHIPPED.glob("*.yaml"))
        return list(dict.fromkeys([*shipped, *self._own]))

    def get(self, name: str) -> Palette:
        """The default, if there is none of that name."""
        if name in self._own:
            return self._own[name]
        if name == DEFAULT or name not in self.names:
            return self._default
        return _read(SHIPPED / f"{name}.yaml", self._default)


def _read(path: Path, base: Palette | None) -> Palette:
    """Colours that a theme leaves out are those of `base`."""
    colours, sides = (dict(base.colours), base.sides) if base else ({}, [])
    with naming(path):
        pairs = as_pairs(parse_yaml(read_text(path)), "A theme")
        if not pairs:
            raise Malformed("It sets no colour.")
        for key, tree in pairs.items():
            with located(key):
                name = match_word("colour", key, [*colours, "sides"]) if base else str(key)
                if name == "sides":
                    listed = tree if isinstance(tree, list) and tree else [tree or ""]
                    sides = [_colour(each, name) for each in listed]
                else:
                    colours[name] = _colour(tree, name)
    return Palette(clean(path.stem), colours, sides)


def _colour(tree: Tree, name: str) -> str:
    text = as_text(tree, name)
    if match := _COLOUR.fullmatch(text):
        return f"#{match[1]}"
    found = f"not {quoted(text)}" if text else "and without the quotes YAML reads # as a comment"
    raise Malformed(f'{name} must be a colour such as "#80c0ff", {found}.', line_of(tree))


class Preferences(msgspec.Struct):
    theme: str = ""


def load_preferences() -> Preferences:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((home() / "preferences.json").read_bytes(), type=Preferences)
    return Preferences()


def save_preferences(preferences: Preferences) -> None:
    home().mkdir(parents=True, exist_ok=True)
    replace_file(home() / "preferences.json", msgspec.json.encode(preferences))
