"""Red: the Weapon Check, and getting a weapon back."""

from tracker.engine.bookkeeping.kit import take_up
from tracker.engine.commands import Players, command
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.engine.text import plural, signed
from tracker.rules.shared.sequence import end_turn
from tracker.rules.uwom.state import Figure, Melee

CHECK = Ask("check", "the Weapon Check: the same die again, for each red", players=True)
FEET = Ask("feet", "how far a lost weapon flies", sides=6, players=True)
_SIDES = {"d20": 20, "percentile": 100, "pools": 6}


def check(fight: Melee, figure: Figure, reds: int, table: Table) -> None:
    """Roll the same die again for each red. A second red is a fumble."""
    sides = _SIDES[fight.options.mode]
    red = fight.book.on_d6[fight.book.faces_by_colour["red"]]
    step, fumble = (
        fight.book.percent_per_pip if sides == 100 else 1,
        red.d6 if sides == 6 else red.d20,
    )

    def judge(face: int) -> str:
        return "fumble" if -(-face // step) == fumble else "steady"

    prompt = f"{figure.name}'s {red.name}"
    faces = table.dice(CHECK, reds, prompt, sides=sides, judge=judge, each=True, open=True)
    weapon = fight.words.weapon
    if "fumble" not in map(judge, faces):
        effect = "keeps its footing" if figure.unarmed else f"keeps its {weapon}"
    elif figure.unarmed:
        figure.off_balance = True
        effect = f"is at {signed(fight.book.off_balance)} on its next attack"
    else:
        figure.weapon_lost = True
        figure.weapon_feet = table.die(
            FEET, f"How many feet away does {figure.name}'s {weapon} land?"
        )
        effect = f"loses its {weapon}, {plural(figure.weapon_feet, 'foot', 'feet')} away"
    text = f"  {red}: rolled {','.join(map(str, faces))}. {figure.name} {effect}."
    table.announce(text, figure, tone="red")


@command(
    "recover",
    key="kr",
    turn=True,
    available=lambda fight, figure: figure.weapon_lost or any(e.dropped for e in figure.weapons),
    players=Players(),
)
def recover(fight: Melee, table: Table, actor: Figure) -> None:
    """Pick up a lost weapon, which takes the turn."""
    weapon = fight.words.weapon
    dropped = next((each for each in actor.weapons if each.dropped), None)
    if dropped and not actor.weapon_lost:  # it drew another in its place
        dropped.dropped, weapon = False, dropped.name
        take_up(actor, [dropped])
    else:
        table.require(actor.weapon_lost, f"{actor.name} has not lost its {weapon}.")
    actor.weapon_lost, actor.weapon_feet = False, 0
    table.announce(f"{actor.name} recovers its {weapon}.", actor)
    end_turn(fight, actor, table)
