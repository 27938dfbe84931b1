"""YAML read as a tree of text.

PyYAML's own loaders guess types (`No` is false, `1:30` is 90), let a repeated key win silently
and expand aliases without limit, so the tree is built here from the parser's events.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from tracker.engine import limits
from tracker.engine.errors import Malformed, quoted
from tracker.engine.text import fold
from tracker.engine.tree import Items, Pairs, Text, Tree, line_of, text_at

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CUT_BY_COMMENT = re.compile(r"[ \t]+#[0-9]+[ \t]*(?:$|[,}\]])")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_COLOURS = re.compile(r"(?:\x1b|(?<!\\)\\u001[bB])\[[0-9;]{0,30}m")  # raw, or as JSON spells them
_FENCE = re.compile(r"(\s*)```[\w-]{0,20} *(?=\n)")
_NULLS = {"~", "null", "Null", "NULL"}


def unpaste(text: str) -> str:
    """Without what a web page, a chat or a terminal adds to copied text. Lines keep their place."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    text = _COLOURS.sub("", text.replace("\ufeff", ""))
    opening, body = _FENCE.match(text), text.rstrip()
    if opening and body.endswith("\n```") and body.count("\n```", opening.end()) == 1:
        return opening[1] + body[opening.end() : -3]
    return text


def parse_yaml(source: str, first_line: int = 1) -> Tree:
    """`first_line` is for YAML that is part of a longer file."""
    source = _CONTROLS.sub("", unpaste(source))
    builder = _Builder(source, first_line)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as error:
        raise _explain(error, builder.lines, first_line) from None
    except yaml.YAMLError as error:
        raise Malformed(f"This is not valid YAML: {str(error).splitlines()[0]}.") from None


class _Builder:
    def __init__(self, source: str, first_line: int) -> None:
        self._first_line = first_line
        self.lines = re.split("[\n\u2028\u2029]", source)
        self._events: Iterator[Any] = yaml.parse(source, Loader=_LOADER)
        self._anchors: dict[str, tuple[Tree, int]] = {}
        self._size = 0

    def document(self) -> Tree:
        found: Tree = ""
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                tree = self._node(next(self._events), 0)
                if found and tree:
                    raise Malformed("A second document starts here. Keep one.", line_of(tree))
                found = tree or found
        return found

    def _node(self, event: Any, depth: int) -> Tree:
        line = event.start_mark.line + self._first_line
        if depth > limits.NESTING:
            raise Malformed(f"This is nested more than {limits.NESTING} deep.", line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Malformed(f"The alias *{event.anchor} has no anchor before it.", line)
            tree, size = self._anchors[event.anchor]
            self._count(size, line)
            return tree
        before = self._size
        self._count(1, line)
        if isinstance(event, yaml.ScalarEvent):
            self._count(len(event.value) // 100, line)  # aliases multiply long text too
            tree = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            tree = Items(self._children(depth))
            tree.line = line
        else:
            tree = _pair_up(list(self._children(depth)))
            tree.line = line
        if event.anchor:
            self._anchors[event.anchor] = tree, self._size - before
        return tree

    def _children(self, depth: int) -> Iterator[Tree]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _scalar(self, event: Any, line: int) -> Text:
        if event.style in ("|", ">"):
            return text_at(event.value, line + 1)  # a block's text starts under its key
        if event.style:
            return text_at(event.value, line)
        end = event.end_mark
        if end.line < len(self.lines) and _CUT_BY_COMMENT.match(self.lines[end.line], end.column):
            raise Malformed(
                f"YAML reads the # after {quoted(event.value)} as a comment. "
                "Put the whole value in quotes.",
                line,
            )
        return text_at("" if event.value in _NULLS else event.value, line)

    def _count(self, size: int, line: int) -> None:
        self._size += size
        if self._size > limits.NODES:
            raise Malformed(f"The file holds more than {limits.NODES:,} values.", line)


def _pair_up(children: list[Tree]) -> Pairs:
    pairs, seen = Pairs(), set()
    inherited: list[Any] = []
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key, str):
            raise Malformed("A key must be plain text.", line_of(key))
        if key == "<<":
            inherited += value if isinstance(value, list) else [value]
        elif fold(key) in seen:
            advice = "If this begins another item of a list, start each with a dash."
            raise Malformed(f"The key {quoted(key)} is given twice. {advice}", line_of(key))
        else:
            seen.add(fold(key))
            pairs[key] = value
    for parent in inherited:
        if not isinstance(parent, dict):
            raise Malformed("<< takes a map, such as an alias of a unit.", line_of(parent))
        pairs.update({key: value for key, value in parent.items() if fold(key) not in seen})
        seen.update(map(fold, parent))
    return pairs


def _explain(error: yaml.MarkedYAMLError, lines: list[str], first_line: int) -> Malformed:
    mark = error.problem_mark or error.context_mark
    index = min(mark.line, len(lines) - 1) if mark else 0
    if re.match(r"[ -]*\t", lines[index]):
        return Malformed("YAML does not allow tabs for indenting. Use spaces.", index + first_line)
    message = f"This is not valid YAML: {error.problem}"
    if error.context_mark and error.context_mark.line < index:
        message += f", {error.context} from line {error.context_mark.line + first_line}"
    if "mapping values are not allowed" in message:
        message += ". Check this line's indent, and put quotes round any text that has a colon"
    return Malformed(f"{message}.", index + first_line)
