"""What a format's reader finds, before any rule set has looked at it."""

from dataclasses import dataclass, field

from tracker.engine.errors import quoted
from tracker.engine.text import clean
from tracker.engine.tree import Tree

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"

Remark = tuple[int | None, str]  # a line of the file, and what was not understood on it
Part = tuple[str, str]  # a kind of thing, and a part of it that was passed over: weapons, range


@dataclass
class ForeignUnit:
    """One unit, or several that are alike."""

    name: str
    line: int | None
    fields: dict[str, Tree] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    unread: list[Part] = field(default_factory=list)

    def remark(self, text: str, line: int | None = None) -> None:
        self.remarks.append((line or self.line, f"{clean(self.name[:40])}: {text}"))

    def set_aside(self, text: str, line: int | None = None) -> None:
        """Keep in the notes what has no field, and say so."""
        self.notes.append(text)
        self.remark(f"{quoted(text)} went to the notes.", line)

    def set_upp(self, scores: list[str]) -> None:
        """From six numbers or eHex digits."""
        digits = [_ehex(score.strip().upper()) for score in scores]
        self.fields["upp"] = "".join(digits) if all(digits) else "/".join(scores)


def _ehex(score: str) -> str:
    whole = score.removesuffix(".0")
    if whole.isdecimal() and len(whole) < 3 and int(whole) < len(EHEX):
        return EHEX[int(whole)]
    return score if len(score) == 1 else ""


@dataclass
class Roster:
    """Units that belong together. Some files hold several, of which one is imported."""

    name: str = ""
    line: int | None = None
    units: list[ForeignUnit] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    unread: list[Part] = field(default_factory=list)
