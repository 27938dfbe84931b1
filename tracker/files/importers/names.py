"""A character's name, among the other things that a line of text says of it."""

import re

EDGES = " \t,;:|-–—"
NAME_LABEL = re.compile(r"^name ?:", re.IGNORECASE)
_SEX = r"[\[(](?:[MFX]|male|female)[\])]"
_AGE = r"\bage:? {0,3}[0-9]{1,3}\b\*?|\b[0-9]{1,3} (?:yrs?|years?)\b\.?(?: old)?"
SEX, AGE = re.compile(_SEX, re.IGNORECASE), re.compile(_AGE, re.IGNORECASE)
PERSONAL = re.compile(
    rf"{_SEX}|\((?:{_AGE})\)"
    rf"|(?:{_AGE}|\b[0-9]{{1,2}} terms?\b)(?![^][()]{{0,80}}[\])])",  # but no part of an aside
    re.IGNORECASE,
)

_TAGS = re.compile(r"(?:(?:\([^()]{1,40}\)|\[[^][]{1,40}\]) ?)+(?=[^\W\d]|[\"'“‘])")
_AFTER_A_NAME = re.compile(
    r", (?=[a-z])"  # as in `Ana Reyes, navy`, but not `Ana Reyes, Jr.`
    r"| [-–—] "
    r"|[(\[][^][()]{0,80}[:0-9]"  # `(Tiny)` may be part of a name, but not `(rank 3)`
    r"| [0-9]{1,3}(?: \S{1,20})? [MF]$| [MF] [0-9]{1,3}$"  # columns of age and sex
)
_CLOSERS = {"(": ")", "[": "]", "“": "”"}


def split_name(text: str) -> tuple[str, str]:
    """The name with which the text begins, and whatever else it says."""
    text, before = NAME_LABEL.sub("", text).strip(EDGES), ""
    if tags := _TAGS.match(text):
        before, text = tags[0], text[tags.end() :]
    ends = [found.start() for each in (PERSONAL, _AFTER_A_NAME) if (found := each.search(text))]
    end = min(ends, default=len(text))
    end = _first_unclosed(text[:end]) or end
    name, role = _without_role(" ".join(text[:end].strip(EDGES).split()))
    return _without_stray_marks(name), "\t".join(filter(None, [before, role, text[end:]]))


def _first_unclosed(text: str) -> int | None:
    opened: list[int] = []
    for index, mark in enumerate(text):
        if mark in _CLOSERS:
            opened.append(index)
        elif opened and mark == _CLOSERS[text[opened[-1]]]:
            opened.pop()
    return opened[0] if opened else None


def _without_role(text: str) -> tuple[str, str]:
    """In `Driver: Ana Reyes` and `Ana Reyes: driver`, the name has the more capitalised words."""
    first, colon, second = text.partition(": ")
    ahead, behind = (sum(word[0].isupper() for word in each.split()) for each in (first, second))
    if not colon or ahead == behind:
        return text, ""
    return (first, second) if ahead > behind else (second, first)


def _without_stray_marks(name: str) -> str:
    """Quotes round a nickname stay. Those round the whole name go, as does half of a pair."""
    for opener, closer in [*_CLOSERS.items(), '""', "''"]:
        inside = name[1:-1]
        if name[:1] + name[1:][-1:] == opener + closer and not {opener, closer} & set(inside):
            name = inside
    for opener, closer in _CLOSERS.items():
        if name.count(opener) != name.count(closer):
            name = name.removeprefix(opener).removesuffix(closer)
    return (name.strip('"') if name.count('"') % 2 else name).strip(EDGES)
