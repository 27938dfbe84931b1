"""The seats at one fight: asking for one, and the GM's say over them."""

import os
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tracker.encounter.saved_fight import SavedFight
from tracker.engine.errors import Malformed
from tracker.engine.naming import named_exactly
from tracker.engine.state import Unit
from tracker.storage.seating import Claim, Link, Seating, SeatingFile

MOST_REQUESTS = 50  # that wait for the GM at once


class Holding(NamedTuple):
    """A claim, and the unit of this fight that it is on."""

    claim: Claim
    unit: Unit


class Seats:
    """As they stood when it was made, or at its latest change."""

    def __init__(self, encounter: SavedFight) -> None:
        self._fight, self._id = encounter.fight, encounter.head.id
        campaign = encounter.campaign
        self._party = campaign.side if campaign else None  # only its links and seats go on
        home = encounter.save.folder.parent.parent
        self._file = SeatingFile(home, campaign.id if campaign else self._id)
        self.seating = self._file.read()

    def _holds_here(self, item: Claim | Link) -> bool:
        return item.fight == self._id or item.side == self._party

    def _holdings(self, seating: Seating) -> Iterator[Holding]:
        """A unit that changes sides is out of its player's hands until it changes back."""
        fight = self._fight
        for claim in filter(self._holds_here, seating.claims):
            here = claim.fight == self._id
            unit = fight.everyone.get(claim.unit) if here else named_exactly(fight, claim.name)
            if unit and unit.side == claim.side:
                yield Holding(claim, unit)

    @property
    def taken(self) -> list[Holding]:
        return [each for each in self._holdings(self.seating) if each.claim.accepted]

    @property
    def requests(self) -> list[Holding]:
        """The oldest first."""
        return [each for each in self._holdings(self.seating) if not each.claim.accepted]

    @property
    def links(self) -> dict[str, str]:
        """Each side, by a secret that opens its view."""
        return {each.secret: each.side for each in filter(self._holds_here, self.seating.links)}

    def _change(self, change: Callable[[Seating], object]) -> None:
        with self._file.changing() as seating:
            change(seating)
        self.seating = seating

    def _claim(self, player: str, unit: Unit, **how: bool) -> Claim:
        return Claim(player, unit.side, self._id, unit.id, unit.name, **how)

    def _drop(self, seating: Seating, test: Callable[[Holding], bool]) -> None:
        gone = [each.claim for each in self._holdings(seating) if test(each)]
        seating.claims = [each for each in seating.claims if each not in gone]

    # Players

    def ask_for(self, player: str, unit: Unit) -> None:
        """It takes the place of the player's earlier request."""

        def change(seating: Seating) -> None:
            self._drop(seating, lambda it: it.claim.player == player and not it.claim.accepted)
            holdings = list(self._holdings(seating))
            if sum(not each.claim.accepted for each in holdings) >= MOST_REQUESTS:
                raise Malformed("Too many are waiting for a seat. Ask the GM.")
            if not any(each.claim.player == player and each.unit is unit for each in holdings):
                seating.claims.append(self._claim(player, unit))

        self._change(change)

    def sit(self, player: str, units: Sequence[Unit]) -> None:
        """For a terminal, whose command line is the GM's leave."""

        def change(seating: Seating) -> None:
            self._drop(seating, lambda it: any(it.unit is unit for unit in units))
            seating.claims += [
                self._claim(player, unit, accepted=True, terminal=True) for unit in units
            ]

        self._change(change)

    def leave(self, player: str) -> None:
        def change(seating: Seating) -> None:
            seating.claims = [each for each in seating.claims if each.player != player]

        self._change(change)

    # The GM

    def accept(self, request: Holding) -> None:
        """Whoever had the unit loses it, as an old phone should."""

        def change(seating: Seating) -> None:
            if request.claim not in seating.claims:
                raise Malformed(f"That request for {request.unit.name} has been withdrawn.")
            self._drop(seating, lambda it: it.unit.id == request.unit.id)
            seating.claims.append(self._claim(request.claim.player, request.unit, accepted=True))

        self._change(change)

    def take_back(self, holding: Holding) -> None:
        """A seat, or a request for one."""
        self._change(lambda seating: self._drop(seating, lambda it: it.claim == holding.claim))

    def link_for(self, side: str) -> str:
        """Its secret, of 128 bits."""

        def change(seating: Seating) -> None:
            if not any(each.side == side for each in filter(self._holds_here, seating.links)):
                secret = urlsafe_b64encode(os.urandom(16)).decode().rstrip("=")
                seating.links.append(Link(secret, side, self._id))

        if side not in self.links.values():
            self._change(change)
        return next(secret for secret, each in self.links.items() if each == side)

    def change_links(self) -> None:
        """The old ones stop working. Seats are kept, for those who open the new."""

        def change(seating: Seating) -> None:
            seating.links = []
            seating.claims = [each for each in seating.claims if each.accepted]

        self._change(change)

    def consult(self, wanted: bool) -> None:
        self._change(lambda seating: setattr(seating, "consulted", wanted))

    def remember_address(self, host: str, port: int) -> None:
        def change(seating: Seating) -> None:
            seating.host, seating.port = host, port

        self._change(change)

    def keep_up(self) -> None:
        """Note each seated unit's present id and name, by which the next fight will find it."""

        def change(seating: Seating) -> None:
            for claim, unit in self._holdings(seating):
                claim.fight, claim.unit, claim.name = self._id, unit.id, unit.name

        if any((claim.fight, claim.name) != (self._id, unit.name) for claim, unit in self.taken):
            self._change(change)
