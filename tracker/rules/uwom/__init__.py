"""Close combat in The Game and UWoM, by Kyrinn S. Eis: special results over a d20 game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.meanings import Badge, Row, Section, Slot
from tracker.engine.ruleset import Setting
from tracker.engine.table import Table
from tracker.rules.shared.mapped.ruleset import MappedRules
from tracker.rules.uwom import (
    attack,
    initiative,
    leading,
    movement,
    panes,
    pools,
    recon,
    specials,
    tactics,
    weapons,
    wounds,
)
from tracker.rules.uwom.state import Figure, Melee
from tracker.rules.uwom.tables import BOOK
from tracker.rules.uwom.vocabulary import VOCABULARY


class UwomRules(MappedRules[Melee, Figure]):
    id, title = "uwom", "UWoM"
    summary = "Heroes, followers and six special results, by d20, percentile or pools."
    fight_type, unit_type = Melee, Figure
    book, vocabulary = BOOK, VOCABULARY
    own_commands = (
        attack.attack,
        movement.move,
        weapons.recover,
        recon.recon,
        pools.pool,
        leading.lead,
        leading.dismiss,
        specials.watch,
        specials.surprise,
        initiative.initiative,
    )
    tactics = tactics.TACTICS
    asks = (pools.POOL, initiative.INITIATIVE)
    spendable = {"focus": specials.spend_freely}
    settings = {
        "leader": Setting("the hero whom it follows, or none", leading.set_leader, afield=True),
        "dice": Setting("its pool's size: the lowest go, or more are rolled", pools.set_dice),
    }
    pane_titles = ("Initiative", "Dice and AC", "Wounds and specials")

    # Figures

    def enlist(self, fight: Melee, unit: Figure, given: Mapping[str, Any], table: Table) -> None:
        if "hp" not in given:
            unit.hp = unit.full_hp or fight.book.hp_per_hit_die * max(1, unit.hd)
        unit.full_hp = max(unit.full_hp, unit.hp, 1)
        unit.defeated = unit.defeated or not (unit.hp or fight.by_pools)
        if unit.leader:
            leading.enlist(fight, unit, table)
        if unit.initiative is None:
            initiative.roll(fight, unit, fight.units.values(), table, asked=unit.hero)
        if fight.round and not unit.pool:
            pools.refresh(fight, unit, table)
        _tidy_pool(fight, unit)
        super().enlist(fight, unit, given, table)

    def discharge(self, fight: Melee, unit: Figure, table: Table) -> None:
        for follower in leading.followers(fight, unit):
            leading.release(fight, follower, table)
        unit.leader = ""
        super().discharge(fight, unit, table)

    def corrected(self, fight: Melee, unit: Figure, before: Figure, table: Table) -> None:
        if unit.pool and not before.pool:
            pools.require_pools(fight)
        if unit.damage not in (before.damage, unit.blow) and (held := unit.wielded):
            text = (
                f"  With the {held.name} in hand, it still deals {unit.blow}. Edit that in weapons."
            )
            table.say(text, tone="warn")
        wounds.reconcile(fight, unit, before, table)
        leading.reconsider(fight, unit, before, table)
        if unit.initiative is None:
            initiative.roll(fight, unit, (), table, asked=unit.hero)
        elif unit.initiative != before.initiative:
            unit.rolled_initiative = False
        if unit.hp > before.hp and unit.pool == before.pool:
            pools.make_up(fight, unit, table)
        _tidy_pool(fight, unit)
        super().corrected(fight, unit, before, table)

    def option_changed(self, fight: Melee, name: str, table: Table) -> None:
        for figure in fight.everyone.values() if name == "mode" else ():
            if not (figure.hp or fight.by_pools):
                wounds.defeat(fight, figure, table)
            if not (figure.pool and fight.by_pools):
                pools.refresh(fight, figure, table)

    def rest(self, unit: Figure) -> None:
        unit.hp = unit.full_hp

    def restore(self, unit: Figure) -> None:
        unit.hp, unit.defeated, unit.weapon_lost = unit.full_hp, False, False

    def rejoin(self, fight: Melee, unit: Figure, table: Table) -> None:
        if not unit.pool:  # else it has rolled this round's
            pools.refresh(fight, unit, table)
        super().rejoin(fight, unit, table)

    def pay_to_draw(
        self, fight: Melee, unit: Figure, weapon: Any, drop: bool, table: Table
    ) -> None:
        if unit.weapon_lost and unit.wielded:
            unit.wielded.dropped = True
        unit.weapon_lost, unit.weapon_feet = False, 0

    def portable(self, fight: Melee, unit: Figure, fields: dict[str, Any]) -> None:
        fields["hp"] = str(unit.hp)  # left out, it would be worked out from the Hit Dice
        if unit.hp == unit.full_hp:
            fields.pop("full_hp", None)
        if unit.rolled_initiative:
            fields.pop("initiative", None)
        if fields.pop("leader", None) and not leading.objection(fight.units[unit.leader], unit):
            fields["leader"] = fight.units[unit.leader].name

    def damage(self, fight: Melee, unit: Figure, amount: int, table: Table) -> None:
        table.say(f"{unit.name} takes {amount} damage.")
        wounds.wound(fight, unit, amount, table)

    def heal(self, fight: Melee, unit: Figure, amount: int, table: Table) -> None:
        table.say(f"{unit.name} is healed by {amount}.")
        wounds.heal(fight, unit, amount, table)
        pools.make_up(fight, unit, table)

    def standing(self, fight: Melee, unit: Figure) -> bool:
        return not unit.defeated

    # Turns

    def rank(self, fight: Melee) -> list[str]:
        return sorted(fight.units, key=lambda each: -(fight.units[each].initiative or 0))

    def can_act(self, fight: Melee, unit: Figure) -> bool:
        return not (unit.defeated or unit.surprised or leading.is_led(fight, unit))

    def claim_turn(self, fight: Melee, unit: Figure, table: Table) -> None:
        if leading.is_led(fight, unit):
            leader = fight.units[unit.leader].name
            table.require(False, f"{unit.name} has no turn while it follows {leader}.")
        else:
            super().claim_turn(fight, unit, table)

    def start_round(self, fight: Melee, table: Table) -> None:
        for figure in fight.units.values() if fight.round > 1 else ():
            specials.start_round(figure, table)
            figure.moved = 0
        initiative.start_round(fight, table)
        pools.start_round(fight, table)
        super().start_round(fight, table)

    # The board

    def order(self, fight: Melee, side: str | None) -> Sequence[Slot]:
        """Followers have no slot."""
        slots = super().order(fight, side)
        return [slot for slot in slots if not leading.is_led(fight, fight.units[slot.unit])]

    def slot_note(self, fight: Melee, unit: Figure, turn: int, side: str | None) -> str:
        return f"init {unit.initiative}" if side in (None, unit.side) or unit.open else ""

    def row(self, fight: Melee, unit: Figure, side: str | None) -> Row:
        return panes.row(fight, unit, side)

    def signs(self, fight: Melee, unit: Figure, side: str) -> Sequence[Badge]:
        return panes.signs(fight, unit)

    def sheet(self, fight: Melee, unit: Figure, side: str | None) -> Sequence[Section]:
        return panes.sheet(fight, unit, side)

    def situation(self, fight: Melee, side: str | None) -> Sequence[str]:
        scale = fight.options.scale
        return [fight.options.mode, *([] if scale == "personal" else [f"{scale} scale"])]

    def faults(self, fight: Melee) -> Iterator[str]:
        yield from super().faults(fight)
        for figure in fight.units.values():
            if not 0 <= figure.hp <= figure.full_hp:
                yield f"{figure.name} has {figure.hp} of {figure.full_hp} HP"
            if not (figure.hp or figure.defeated or fight.by_pools):
                yield f"{figure.name} stands at 0 HP"
            if figure.pool and (figure.defeated or not fight.by_pools):
                yield f"{figure.name} has a pool that it cannot use"
            leader = fight.units.get(figure.leader)
            if figure.leader and (leader is None or leader.leader):
                yield f"{figure.name} follows a leader who is gone, or is led"
        if fight.active and not self.can_act(fight, fight.units[fight.active]):
            yield "the active figure cannot act"


def _tidy_pool(fight: Melee, figure: Figure) -> None:
    usable = fight.by_pools and not figure.defeated
    figure.pool = sorted(figure.pool, reverse=True) if usable else []


RULES = UwomRules()
