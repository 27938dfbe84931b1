"""Campaigns. Each later fight names the one before it in its own save, and nothing else is kept.

So starting one is a single atomic step, whose cost does not grow with the campaign.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.storage.by_name import Listing, Saves, listing_of


def campaign_of(listing: Listing) -> str:
    return listing.campaign.id if listing.campaign else listing.id


def _begun(listing: Listing) -> tuple[int, int]:
    return (listing.campaign.number, listing.campaign.begun) if listing.campaign else (1, 0)


def grouped(listings: Iterable[Listing]) -> list[list[Listing]]:
    """Each campaign's fights, first to last, at the place of the first of them to be listed."""
    groups: dict[object, list[Listing]] = {}
    for each in listings:
        groups.setdefault(campaign_of(each) or each, []).append(each)
    found = []
    for fights in groups.values():  # copies made by hand share an id, and are no campaign
        is_campaign = any(each.campaign for each in fights)
        found += [sorted(fights, key=_begun)] if is_campaign else [[each] for each in fights]
    return found


def leading_to(last: str, listings: Iterable[Listing]) -> list[Listing | None]:
    """The fights up to the one with this id, first to last. One that is gone is None."""
    by_id = {each.id: each for each in listings}
    fights: list[Listing | None] = [fight := by_id[last]]
    while fight.campaign:
        link = fight.campaign
        earlier = [
            e for e in by_id.values() if campaign_of(e) == link.id and _begun(e)[0] < link.number
        ]
        before = by_id.get(link.previous) or max(earlier, key=_begun, default=None)
        fights += [None] * (link.number - 1 - (_begun(before)[0] if before else 0))
        if before is None or before not in earlier:
            break
        fights.append(fight := before)
    return fights[::-1]


class Sequel:
    """Watches for the latest fight of one campaign, and reads each save only once."""

    def __init__(self, saves: Saves, campaign: str, side: str) -> None:
        self._saves, self._campaign, self._side = saves, campaign, side
        self._seen: dict[tuple[str, int], Listing] = {}

    def latest(self) -> Listing | None:
        """Of those into which this side went on."""
        seen = {}
        with suppress(OSError), os.scandir(self._saves.folder) as entries:
            for each in (each for each in entries if not each.name.startswith(".")):
                key = each.name, each.inode()
                seen[key] = self._seen.get(key) or listing_of(Path(each.path), each.name)
        self._seen = seen
        ours = (each for each in seen.values() if campaign_of(each) == self._campaign)
        fights = [each for each in ours if not each.campaign or each.campaign.side == self._side]
        return max(fights, key=_begun, default=None)
