"""The world rules."""

from typing import Annotated, Literal

from tracker.engine.fields import Field
from tracker.engine.state import Options


class WorldRules(Options, kw_only=True):
    theatre: Annotated[
        Literal["planet", "space"],
        Field("in space, cover is better and news of a shot is slow", local=True),
    ] = "planet"
    offing: Annotated[
        int | None, Field("how far anyone can see, in hexes; none for no limit", low=1, local=True)
    ] = None
    back_line: Annotated[
        Literal["random", "skill", "skill-once", "ordered"],
        Field("how damage picks between the back line's OP and HP"),
    ] = "random"
    front_cap: Annotated[int, Field("the most points that a front line holds", low=0)] = 10
    front_fill: Annotated[bool, Field("the front line must be full, of HP if need be")] = False
    batch: Annotated[
        Literal["action", "all"], Field("a batch is one action, or all until the unit holds")
    ] = "action"
    free_op: Annotated[
        Literal["modifier", "soak"], Field("an aware defender's free OP is −1, or soaks 1 damage")
    ] = "modifier"
    concealment: Annotated[
        Literal["fixed", "roll"], Field("concealment AP are fixed, or a defence roll's magnitude")
    ] = "fixed"
    movement: Annotated[
        Literal["ap", "mp"], Field("ap: cost by direction. mp: 2 a hex, and 1 into an enemy's")
    ] = "ap"
    space_delay: Annotated[
        Literal["magnitude", "hexes"], Field("rounds until a shot in space is seen, by its range")
    ] = "magnitude"
    offing_reveals: Annotated[
        bool, Field("all inside the offing is revealed, unless it is cloaked")
    ] = False
    terrain_multiplier: Annotated[
        bool, Field("the target's terrain percentage scales an attack's base", local=True)
    ] = False
    prisoner_morale: Annotated[
        bool, Field("to refuse to fight, a prisoner must roll its best weapon")
    ] = False
    surrender_loss: Annotated[int, Field("OP that a unit loses by surrendering", low=0)] = 10
    surrender_gain: Annotated[int, Field("OP that its captor gains", low=0)] = 5
    cloak_cap: Annotated[int | None, Field("the most AP that a cloak can bank", low=0)] = None
    naturals: Annotated[bool, Field("a 1 always succeeds, and a 10 always fails")] = False
    followup_penalty: Annotated[
        int, Field("taken off a unit's second and later attacks in a round", low=0)
    ] = 0
