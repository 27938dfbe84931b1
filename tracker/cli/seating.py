"""The players' seats, from the shell: their pages, and the GM's say over them."""

import asyncio
import signal
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from tracker.cli.output import columns, json_option, print_json, warn
from tracker.cli.sources import open_encounter
from tracker.encounter.seats import Holding, Seats
from tracker.engine.errors import Malformed
from tracker.engine.naming import find_units

if TYPE_CHECKING:
    from tracker.web.server import Server


@click.command()
@click.argument("name")
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="H",
    help="The address to listen on. Any but this machine's own is unencrypted.",
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes a free one.")
@json_option
def serve(name: str, host: str, port: int | None, as_json: bool) -> None:
    """Serve the players' pages, until Ctrl+C. Each side has a link of its own."""
    from tracker.web.server import Server

    encounter = open_encounter(name)[0]
    server = Server(encounter, host, port)
    links = {side: server.link(side) for side in encounter.fight.viewers}
    if as_json:
        print_json({"links": links})
    else:
        click.echo("\n".join(columns(list(links.items()))) or "This fight has no sides yet.")
        warn(["Give each side only its own link. Ctrl+C stops serving."])
    warn(["The last port was taken, so the players need these new links." * server.moved])
    asyncio.run(_run(server))


async def _run(server: "Server") -> None:
    from tracker.players.following import Follower, party_of

    room, told = server.room, list[object]()

    def tell_of_requests() -> None:
        for claim, unit in room.seats.requests:
            if claim not in told:
                warn([f"A player asks for {unit.name}. Press Y in the app, or use tracker seats."])
        told[:] = [each.claim for each in room.seats.requests]

    room.on_change = tell_of_requests
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, server.stop)
    await server.run(Follower(room.encounter, party_of(room.encounter)))


@click.command()
@click.argument("name")
@click.option("--accept", metavar="UNITS", help="Seat the players who have asked for these.")
@click.option("--take-back", metavar="UNITS", help="Unseat their players, and refuse requests.")
@click.option("--new-links", is_flag=True, help="Stop every link that has been given out.")
@click.option(
    "--consult/--no-consult",
    default=None,
    help="Whether your units ask you before they defend or roll in a player's command.",
)
@json_option
def seats(
    name: str,
    accept: str | None,
    take_back: str | None,
    new_links: bool,
    consult: bool | None,
    as_json: bool,
) -> None:
    """List who is seated and who has asked to be, or change that."""
    encounter = open_encounter(name)[0]
    held = Seats(encounter)

    def named(text: str | None, among: list[Holding], lack: str) -> list[Holding]:
        ids = [unit.id for unit in find_units(encounter.fight, text, away=True)] if text else []
        if ids and not (among := [each for each in among if each.unit.id in ids]):
            raise Malformed(lack)
        return among if ids else []

    for each in named(take_back, held.taken + held.requests, "No player has that seat."):
        held.take_back(each)
    wanted = named(accept, held.requests, "No player has asked for that seat.")
    for each in {each.unit.id: each for each in reversed(wanted)}.values():
        held.accept(each)
    if new_links:
        held.change_links()
    if consult is not None:
        held.consult(consult)
    found = {"seated": held.taken, "asked": held.requests}
    if as_json:
        names = {state: [each.unit.name for each in those] for state, those in found.items()}
        print_json(names | {"consulted": held.seating.consulted})
    else:
        rows = [(it.unit.name, it.unit.side, state) for state in found for it in found[state]]
        click.echo("\n".join(columns(rows)) or "Nobody is seated.")
