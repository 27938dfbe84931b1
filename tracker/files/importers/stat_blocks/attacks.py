"""An action's printed text as a weapon: `+4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) fire damage`."""

import re
from typing import NamedTuple

from tracker.files.importers.stat_blocks.powers import Power

Parts = dict[str, str]  # of a weapon

_ABILITY = r"(?P<save>str|dex|con|int|wis|cha)[a-z]{0,9}"
_DICE = r"[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?(?:[0-9]{1,3}d)?[0-9]{1,3}\b){0,3}"
_FEET = r"[ -]?(?:ft\b\.?|feet|foot)"
# `5 (1d6 + 2) fire damage`, or with only the dice, only the figure, or no type.
_DAMAGE = re.compile(
    rf"(?:(?:[0-9]{{1,3}} ?)?\( ?(?P<rolled>{_DICE}) ?\)|(?P<bare>{_DICE})"
    r"|(?P<flat>[0-9]{1,3})(?=(?: [a-z]{1,20})? damage))"
    r"(?:(?: (?P<type>[a-z]{1,20})(?P<choice> or [a-z]{1,20})?)? damage)?",
    re.I,
)
_PLUS = re.compile(r",? (?:plus|and|\+) ", re.I)
_INSTEAD = re.compile(r"(?: in melee)?,? or |, ", re.I)
_PROVISO = re.compile(r" (?:if|when|while|against|with|at|in|for|on a hit|on a crit)[^,.]*", re.I)
_TO_HIT = re.compile(r"([+-] ?[0-9]{1,2}) to hit|Attack(?: Roll)?: ?([+-] ?[0-9]{1,2})\b", re.I)
_ON_A_HIT = re.compile(r"\bHit: ?", re.I)
_REACH = re.compile(r"\breach ([0-9]{1,3})", re.I)
_RANGE = re.compile(rf"\branged? ([0-9]{{1,4}})(?:(?:{_FEET})? ?/ ?([0-9]{{1,4}}))?", re.I)
_WHOM = re.compile(r"\bone (?!(?:target|creature)\W*$).*", re.I)  # `one prone creature`
_SAVES = (
    re.compile(rf"\bDC ?(?P<dc>[0-9]{{1,2}}) {_ABILITY} sav(?:ing throw|e)", re.I),
    re.compile(rf"\b{_ABILITY} Saving Throw: ?DC ?(?P<dc>[0-9]{{1,2}})", re.I),
)
# From a save to its damage: in the same sentence, or in one about failing.
_ON_A_FAILURE = re.compile(
    r"[^.]{0,200}?\btak(?:e|ing) |[^.]{0,200}\. On a fail[^.]{0,60}?\btakes "
    r"|(?:[^.]|ft\.){0,300}\. ?Failure: ?",
    re.I,
)
_HALF = re.compile(r"\bhalf (?:as much|(?:the )?(?:[a-z]+ )?damage)", re.I)
_AS_USUAL = re.compile(
    r"(?: on a failed save)?(?:,? or half as much(?: damage)? on a success(?:ful one)?)?"
    r"(?:\. Success: Half damage)?",
    re.I,
)
_AFTER_A_HIT = re.compile(
    r"(?:and |If the target is (?:a creature|(?P<only>[^,.]{1,60})), )?"
    r"(?:the target|it) must (?:make|succeed)(?: on)? a "
    rf"DC ?(?P<dc>[0-9]{{1,2}}) {_ABILITY} saving throw(?:, taking | or take | or )",
    re.I,
)
_INFLICTS = re.compile(
    r"(?:and )?be(?:come)? (?:knocked )?"
    r"(blinded|frightened|paralyzed|poisoned|prone|restrained|stunned)\b",
    re.I,
)
_AFFLICTS = re.compile(
    rf"\bDC ?(?P<dc>[0-9]{{1,2}}) {_ABILITY} saving throw(?: against this magic)? "
    r"or (?:be|become|fall) (?:magically )?"
    r"(?P<condition>blinded|charmed|frightened|paralyzed|poisoned|restrained|stunned|unconscious)\b",
    re.I,
)
_DAMAGE_DICE = re.compile(r"[0-9]d[0-9]{1,3}[^.]{0,30} damage", re.I)
_HOLDS = re.compile(r"(?:and )?the (?:target|creature) is (grappled|restrained)\b", re.I)
_DRAINS = re.compile(
    r"its hit point maximum is reduced by an amount equal to the damage taken\.?"
    r"(?: This reduction lasts until [^.]{0,40} long rest\.)?",
    re.I,
)
_REPEATS = re.compile(
    r" ?[^.]{0,20} can repeat the saving throw at the end of each of its turns[^.]{0,80}(?:\.|$)"
)
_ONLY_IF_HELD = re.compile(r"\b(?:grappled|charmed) by\b|\bis grappling\b", re.I)
_CONE = re.compile(rf"([0-9]{{1,3}}){_FEET} (?:cone|cube)", re.I)
_LINE = re.compile(rf"([0-9]{{1,3}}){_FEET}(?: line|[ -]long)", re.I)
_RADIUS = re.compile(rf"([0-9]{{1,3}}){_FEET}(?:[ -]radius| of that point)", re.I)
_WITHIN = re.compile(rf"within ([0-9]{{1,4}}){_FEET}|([0-9]{{1,3}}){_FEET} emanation", re.I)
_SEVERAL = re.compile(
    r"\b(?:each (?:(?:non-[a-z]{1,12} )?creature|of those|enemy)|every humanoid)", re.I
)
_SQUARE = 5  # feet


class Attack(NamedTuple):
    parts: Parts
    rider: str  # what its text says beyond them


def read_attack(power: Power, *, saves_after: bool = True) -> Attack | None:
    """None for an action that neither rolls to hit nor harms on a failed save."""
    to_hit, hit = _TO_HIT.search(power.text), _ON_A_HIT.search(power.text)
    if to_hit and hit:
        found: Attack | None = _to_hit(to_hit, hit, saves_after)
    else:
        found = _to_save(power.text) or (_to_afflict(power.text) if saves_after else None)
    return found and found._replace(parts={"name": power.name, **found.parts, **_uses(power)})


def _uses(power: Power) -> Parts:
    """So many a day are a magazine that only rest fills."""
    if power.recharge:
        return {"recharge": str(power.recharge)}
    return {"magazine": str(power.uses), "spares": "0"} if power.uses else {}


def _to_hit(to_hit: re.Match[str], hit: re.Match[str], saves_after: bool) -> Attack:
    head = hit.string[: hit.start()]
    damage, rest = _damage(hit.string[hit.end() :])
    parts = {"bonus": str(int((to_hit[1] or to_hit[2]).replace(" ", ""))), "damage": "0", **damage}
    reach, far = _REACH.search(head), _RANGE.search(head)
    if reach and (far or int(reach[1]) > _SQUARE):
        parts["reach"] = reach[1]
    if far:
        parts |= {"range": far[1]} | ({"long": far[2]} if far[2] else {})
    others = [f"{each[0]}," for each in _TO_HIT.finditer(head, to_hit.end())]
    whom = [whom[0].strip()] if (whom := _WHOM.search(head)) else []
    save, rest = _save_after(rest) if saves_after else ({}, rest)
    return Attack(parts | save, " ".join([*others, *whom, rest]).strip())


def _save_after(text: str) -> tuple[Parts, str]:
    """That with which the text begins, and what is left to say of a failure."""
    if not (save := _AFTER_A_HIT.match(text)):
        held = _HOLDS.match(text)  # the rest says how it gets away
        return {"inflicts": held[1].lower()} if held else {}, text
    damage, rest = _damage(text[save.end() :])
    parts = {"then": save["save"].lower(), "dc": save["dc"]}
    parts |= {"only": save["only"]} if save["only"] else {}
    if damage:
        dice = f"{damage['damage']} {damage.get('type', '')}".strip()
        parts["for"] = " + ".join(filter(None, [dice, damage.get("extra")]))
        parts |= {"half": "yes"} if _HALF.search(text) else {}
    if condition := _INFLICTS.match(rest):
        parts["inflicts"] = condition[1].lower()
        rest, repeats = _REPEATS.subn("", rest)
        parts |= {"repeat": "yes"} if repeats else {}
        rest = rest[condition.start(1) :] if rest[condition.end() :].strip(" .") else ""
    if drain := _DRAINS.match(rest):
        return parts | {"drains": "yes"}, rest[drain.end() :].strip()
    failure = f"on a failed DC {save['dc']} {text[save.start('save') :].split()[0]} save, "
    return parts, failure * (not (damage or condition)) + rest


def _damage(text: str) -> tuple[Parts, str]:
    """That with which the text begins, and the rest. Damage that has a proviso is in the rest."""
    if not (first := _DAMAGE.match(text)):
        return {}, text
    parts = {"damage": _dice(first)} | ({"type": first["type"].lower()} if first["type"] else {})
    extras, left, end = [], [first[0]] if first["choice"] else [], first.end()
    while (link := _PLUS.match(text, end) or _INSTEAD.match(text, end)) and (
        more := _DAMAGE.match(text, link.end())
    ):
        proviso = _PROVISO.match(text, more.end())
        start, end = end, (proviso or more).end()
        applies = link.re is _PLUS and not proviso
        if applies:
            extras.append(f"{_dice(more)} {(more['type'] or '').lower()}".strip())
        if not applies or more["choice"]:
            left.append(text[start:end])
    if extras:
        parts["extra"] = " + ".join(extras)
    usual = _AS_USUAL.match(text, end)
    return parts, "".join([*left, text[usual.end() if usual else end :]]).lstrip(" ,.")


def _dice(damage: re.Match[str]) -> str:
    return (damage["rolled"] or damage["bare"] or damage["flat"]).replace(" ", "").lower()


def _to_save(text: str) -> Attack | None:
    """Not one that needs a victim held already, or that hurts turn after turn."""
    saves = filter(None, (each.search(text) for each in _SAVES))
    save = min(saves, key=lambda each: each.start(), default=None)
    if not (save and (failure := _ON_A_FAILURE.match(text, save.end()))):
        return None
    before = text[: failure.end()]
    damage, rest = _damage(text[failure.end() :])
    if not damage or _ONLY_IF_HELD.search(before) or "start of each" in failure[0]:
        return None
    half = {"half": "yes"} if _HALF.search(text, failure.end()) else {}
    parts = {"save": save["save"].lower(), "dc": save["dc"], **half, **damage}
    area, shape = _area(before)
    # Its shape is the GM's to judge, and so is whatever else a failure brings.
    rider = f"{shape} {rest}".strip() if shape and " and take" not in failure[0] else text
    return Attack(parts | area, rider)


def _to_afflict(text: str) -> Attack | None:
    """A save against a condition, which does no damage."""
    if not (save := _AFFLICTS.search(text)) or _DAMAGE_DICE.search(text):
        return None
    before = text[: save.start()]
    if _ONLY_IF_HELD.search(before) or "starts its turn" in before:
        return None
    parts = {"save": save["save"].lower(), "dc": save["dc"], "damage": "0"}
    rest, repeats = _REPEATS.subn("", text[save.start("condition") :])
    parts |= {"inflicts": save["condition"].lower()} | ({"repeat": "yes"} if repeats else {})
    return Attack(parts | _area(before)[0], rest)


def _area(text: str) -> tuple[Parts, str]:
    def outward(shape: str, feet: str) -> Parts:
        return {"range": feet, "blast": str(min(100, int(feet) // _SQUARE)), "shape": shape}

    if cone := _CONE.search(text):
        return outward("cone", cone[1]), f"{cone[0]}."
    if "line" in text.lower() and (line := _LINE.search(text)):
        return outward("line", line[1]), f"{line[1]}-foot line."
    within, radius = _WITHIN.search(text), _RADIUS.search(text)
    parts = {"range": within[1] or within[2]} if within else {}
    if radius:
        return {"range": radius[1], **parts, "blast": str(int(radius[1]) // _SQUARE)}, ""
    return parts | ({"blast": "0"} if _SEVERAL.search(text) else {}), ""
