"""Going on with the party into a campaign's next fight."""

from contextlib import suppress

from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.storage.campaigns import Sequel


def party_of(encounter: Encounter) -> str:
    """The side that goes on."""
    return encounter.campaign.side if encounter.campaign else encounter.fight.players


class Follower:
    def __init__(self, encounter: Encounter, side: str) -> None:
        link = encounter.campaign
        self._sequel = Sequel(encounter.saves, link.id if link else encounter.head.id, side)
        self._goes_on = not link or link.side == side

    def after(self, encounter: Encounter) -> Encounter | None:
        """The latest fight, opened in the same way, if it is another."""
        latest = self._sequel.latest() if self._goes_on else None
        if latest and latest.id != encounter.head.id:
            with suppress(Refusal):  # it is tried again
                save = encounter.saves.find(latest.name)
                return Encounter(
                    save, interactive=encounter.interactive, read_only=encounter.read_only
                )
        return None
