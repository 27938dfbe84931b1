"""What each way of firing can be expected to bring."""

from functools import lru_cache
from typing import NamedTuple

from tracker.rules.tne.combat.shot import USUAL_PULLS, Intent, Shooter, plan_for, strikes


class Prospect(NamedTuple):
    intent: Intent
    hits: float = 0
    dice: float = 0  # of damage, with all that doubles it

    @property
    def pulls(self) -> dict[str, int]:
        """As `fire` takes them."""
        return {"bursts" if self.intent.burst else "shots": self.intent.pulls}


@lru_cache(maxsize=1024)
def prospects(shooter: Shooter, at: Intent) -> list[Prospect]:
    """From a single shot upward, and then the bursts."""
    modes = (False, True) if shooter.gun.automatic else (False,)
    intents = (at._replace(pulls=n + 1, burst=mode) for mode in modes for n in range(USUAL_PULLS))
    return [_prospect(shooter, each) for each in intents]


def _prospect(shooter: Shooter, intent: Intent) -> Prospect:
    gun, book, shot = shooter.gun, shooter.book, plan_for(shooter, intent)
    volley = shot.volley
    # Emptying the magazine for its natural 1s would pay, and bury the table in dice.
    wasteful = intent.pulls > 1 and volley.target <= 1
    if shot.objection or wasteful or not gun.covers(gun.rounds_for(intent.pulls, intent.burst)):
        return Prospect(intent)
    hitting = [face for face in range(1, 21) if strikes(volley.target, volley.misses_from, face)]
    outstanding = sum(volley.target - face >= book.margin for face in hitting)
    worth = (len(hitting) + outstanding * (book.fire.outstanding_damage - 1)) / 20
    dice = volley.dice * worth * volley.bullet.dice * volley.bullet.times
    return Prospect(intent, volley.dice * (len(hitting) / 20), dice)
