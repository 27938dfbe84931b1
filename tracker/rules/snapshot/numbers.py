"""The figures in data/snapshot/numbers.yaml."""

from functools import cache

from msgspec import Struct

from tracker.engine.data_files import load_table


class WoundTier(Struct):
    name: str
    thirds: int
    ap: int
    dice: int


class Numbers(Struct):
    least_ap: int
    ap_per_initiative: int
    round_seconds: int
    snap_dm: int
    stealth_dm: int
    recon_ap: int
    first_wound_ap: int
    wound_tiers: list[WoundTier]
    blast_metres: float


@cache
def numbers() -> Numbers:
    return load_table("snapshot", "numbers", Numbers)
