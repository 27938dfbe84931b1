"""Telling a UPP from money, a world's code or a word."""

import re

# A star marks a footnote, and may follow any digit.
_CANDIDATE = re.compile(
    r"(?P<label>\bUPP\b[ :=]{0,4})?(?<![\w$£€])(?<![0-9][.,])(?<!\w\*)"
    r"(?P<upp>(?:[0-9A-Z]\*?+){6}(?:-[0-9A-Z])?)(?![\w-]|[.,][0-9]{3}\b)",
    re.IGNORECASE,
)
# A name and then a digit too few or too many, but not a round sum or a world's code.
_NEARLY = re.compile(r"\D{3,120}?\b(?=[A-F]*[0-9])([0-9A-F]{5}|[0-9A-F]{7})\b(?<!00)(?!-)")
_CASH_BEFORE = re.compile(r"(?:\b[mk]?cr|credits?|cash|funds|pension|[$£€])[ .:]*$", re.IGNORECASE)
_CASH_AFTER = re.compile(r" ?(?:cr|credits?)\b(?![ .]?[0-9])", re.IGNORECASE)


def find_upp(line: str) -> re.Match[str] | None:
    """The one that is labelled, or else the first."""
    found = filter(_is_upp, _CANDIDATE.finditer(line))
    return max(found, key=lambda each: bool(each["label"]), default=None)


def digits_of(upp: re.Match[str]) -> str:
    return upp["upp"].replace("*", "")


def is_upp(text: str) -> bool:
    match = _CANDIDATE.fullmatch(text)
    return bool(match and _is_upp(match))


def has_mistyped_upp(line: str) -> bool:
    match = _NEARLY.match(line)
    return bool(match and not _is_cash(line, *match.span(1)))


def _is_cash(line: str, start: int, end: int) -> bool:
    return bool(
        _CASH_BEFORE.search(line[max(0, start - 16) : start]) or _CASH_AFTER.match(line, end)
    )


def _is_upp(match: re.Match[str]) -> bool:
    token, line = digits_of(match)[:6], match.string
    if match["label"]:
        return True
    if token.isdigit():
        return not _is_cash(line, *match.span()) and not token.endswith("0000")
    digits = sum(map(str.isdigit, token))
    if re.fullmatch(r"[0-9A-Fa-f]+", token):
        return digits > 0 or token.isupper()
    return digits > 1 and token.isupper() and not re.search("[IO]|CR|KG|KM|MM", token)
