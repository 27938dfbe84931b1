# The core of combat in the System Reference Document 5.2 by Wizards of the Coast LLC, licensed
# under CC-BY-4.0. The words and the creatures are our own. docs/own-game.md explains each section.
title: Fifth edition
about: d20 against AC, advantage, saving throws, conditions and death saves.
measure: feet

numbers:
  critical_on: {value: 20, about: the least d20 that is a critical hit}
  death_dc: {value: 10, about: what a death save needs}
  concentration_dc: {value: 10, about: the least that a save to concentrate needs}
  concentration_most: {value: 30, about: and the most}

fields:
  ac: {default: 10, min: 0, about: its Armour Class}
  hero: {default: no, about: "at 0 HP it is dying, and not dead"}
  str: &ability {default: 10, min: 0, about: "the score, not the modifier"}
  dex: *ability
  con: *ability
  int: *ability
  wis: *ability
  cha: *ability
  attacks: {default: 1, min: 0, about: how many it makes in a turn}
  level: {default: 1, min: 0, rare: yes, about: how many hit dice it has}
  hit_die: {default: 8, min: 1, max: 100, rare: yes, about: their sides}
  sneak: {default: 0, min: 0, max: 20, rare: yes, about: the d6 of its Sneak Attack}
  speed: {default: 30, min: 0, rare: yes, about: the feet that it moves in a turn}
  tuned: {default: no, rare: yes, about: spell-dc has given its spells their figures}
  dice_spent: {default: 0, min: 0, lasts: campaign, rare: yes, about: hit dice that are gone until a night's rest}
  saves: {kind: table, about: "bonuses that are not the ability's modifier: dex 4"}
  resist:
    kind: list
    rare: yes
    about: "types of damage that are halved: fire, slashing (nonmagical)"
    words: &types [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]
  vulnerable: {kind: list, words: *types, rare: yes, about: those that are doubled}
  immune: {kind: list, words: *types, rare: yes, about: those that do nothing}
  never:
    kind: list
    rare: yes
    about: the conditions to which it is immune
    words: &conditions [blessed, blinded, charmed, deafened, frightened, grappled, incapacitated, paralyzed, petrified, poisoned, prone, restrained, stunned, unconscious]
  advantage_from: {kind: text, rare: yes, about: "named beside a, before its attacks: Pack Tactics"}
  disadvantage_from: {kind: text, rare: yes, about: "and beside d"}
  at_turn: {kind: text, rare: yes, about: "a reminder as its turn starts: Stench"}
  at_zero: {kind: text, rare: yes, about: "and one as it falls to 0 HP"}
  regenerates: {default: 0, min: 0, rare: yes, about: the HP that it regains as its turn starts}
  stopped_by: {kind: list, words: *types, rare: yes, about: "damage that stops that for a turn: acid, fire"}
  rises: {default: no, rare: yes, about: "it regenerates from 0 HP too, and dies only if that is stopped"}
  stopped: {default: no, lasts: fight, rare: yes, about: it will not regenerate on its next turn}
  slain: {default: no, lasts: fight, rare: yes, about: it began a turn at 0 HP and could not regenerate}
  fortitude: {default: no, rare: yes, about: "as a zombie does, it saves to stay at 1 HP"}
  resists_magic: {default: no, rare: yes, about: it has advantage on saves against spells}
  legendary: {default: 0, min: 0, rare: yes, about: the failed saves in a day that it may turn into successes}
  legendary_used: {default: 0, min: 0, lasts: campaign, rare: yes, about: those that are gone until a night's rest}
  dashes: {default: 0, lasts: turn, about: so far in this turn}
  leapt: {default: 0, lasts: turn, about: the feet that a spell has added to its move}
  dodges: {default: no, lasts: turn, rare: yes, about: it has taken the Dodge action}
  disengaged: {default: no, lasts: turn, rare: yes, about: it has taken the Disengage action}
  made: {default: 0, lasts: turn, about: attacks so far in this turn}
  sneaked: {default: 0, lasts: turn, about: times in this turn}
  warded: {default: 0, lasts: turn, about: what a spell adds to its AC}
  drained: {default: 0, min: 0, lasts: campaign, rare: yes, about: what is off its full HP until a night's rest}
  concentration: {kind: text, lasts: campaign, rare: yes, about: what it is concentrating on}

pools:
  hp: {full: 10, about: its hit points}
  temp: {about: temporary hit points}
  successes: {about: of death saves}
  failures: {about: of death saves}
  feet: {full: pace * (1 + dashes) + leapt, refill: turn, about: left to move}
  reactions: {full: 1, refill: round, about: left in this round}

weapon:
  damage: {kind: dice, words: *types, about: "such as 1d8+3, or 0 for a spell that does none"}
  bonus: {default: 0, about: to hit}
  type: {kind: text, words: *types, about: "of its damage, such as slashing"}
  magical: {default: no, about: "a resistance to nonmagical weapons does not count"}
  silvered: {default: no, rare: yes, about: "nor does one that mentions silver"}
  adamantine: {default: no, rare: yes, about: "or adamantine"}
  extra: {kind: dice, words: *types, default: none, rare: yes, about: "further damage: 1d6 fire"}
  higher: {kind: dice, words: *types, default: none, rare: yes, about: what each higher level of slot adds}
  wards: {default: 0, min: 0, rare: yes, about: "what it adds to AC, as a reaction to a hit"}
  reach: {default: 0, min: 0, rare: yes, about: "in feet, if not 5; or if it is thrown too"}
  range: {default: 0, min: 0, slash: long, about: "in feet, if it is ranged"}
  long: {default: 0, min: 0, rare: yes, about: "its long range, with disadvantage"}
  save: {words: [none, str, dex, con, int, wis, cha], rare: yes, about: "the target's save, in place of a roll to hit"}
  then: {words: [none, str, dex, con, int, wis, cha], rare: yes, about: "the target's save, after a hit"}
  only: {kind: text, rare: yes, about: "whom that is for, which you are asked: a Medium or smaller creature"}
  dc: {default: 10, min: 0, rare: yes, about: of either save}
  for: {kind: dice, words: *types, default: none, rare: yes, about: "the damage of the save after a hit: 2d8 poison"}
  half: {default: no, rare: yes, about: a success takes half}
  inflicts:
    kind: text
    rare: yes
    about: the condition that a failed save gives, or with no save, a hit
    words: *conditions
  repeat: {default: no, rare: yes, about: "the save is repeated as each of its turns ends, and ends that condition"}
  drains: {default: no, rare: yes, about: "a failed save also lowers the most HP that it can have, by the damage"}
  rider: {kind: text, rare: yes, about: "what else that does, of which you are reminded"}
  spell: {default: no, rare: yes, about: spell-dc sets its DC or its bonus}
  heals: {default: no, rare: yes, about: "its dice are healing, which b gives"}
  sure: {default: no, rare: yes, about: "it hits, with no roll and no save"}
  concentration: {default: no, rare: yes, about: "using it begins concentration, which holds what it inflicts"}
  sustained: {default: no, rare: yes, about: "while that concentration lasts, using it again spends nothing"}
  aura: {default: no, rare: yes, about: "it catches each enemy that enters its range, or starts a turn there"}
  lingers: {default: no, rare: yes, about: "its blast stays, and catches whoever enters it or starts a turn there"}
  self: {default: no, rare: yes, about: "it is cast on its caster, with no roll"}
  teleports: {default: 0, min: 0, rare: yes, about: "the feet that it adds to a move, which then provokes nothing"}
  quick: {default: no, rare: yes, about: "it is a bonus action, and so none of the turn's attacks"}
  rays: {default: 1, min: 1, rare: yes, about: the attacks that one use of it makes}
  recharge: {default: 0, min: 0, max: 6, rare: yes, about: "once used, it needs this on a d6"}
  times: {default: 0, min: 0, rare: yes, about: the most that auto uses it in a turn}
  alone: {default: no, rare: yes, about: "for auto, it takes all of the turn's attacks"}
  spent: {default: no, lasts: fight, rare: yes, about: it has yet to recharge}
  raised: {default: 0, lasts: fight, rare: yes, about: the levels above its own at which it was last cast}
  uses: {default: 0, lasts: turn, about: so far in this turn}
  unaimed: {default: 0, lasts: turn, about: rays that are still to come}
unarmed: {name: unarmed, damage: 1, type: bludgeoning}

values:
  dex_modifier: (dex - 10) / 2
  pace: speed * (1 + hasted)
  defence: (max(ac, 13 + dex_modifier) if armoured else ac) + warded + 2 * (guarded + hasted)
  helpless: stunned or paralyzed or petrified or unconscious
  dying: hero and hp is 0 and not dead and not stable
  rising: rises and regenerates > 0

statuses:
  dead: {if: hp is 0 and (failures >= 3 or slain or not (hero or rising)), out: dead}
  unconscious: {if: it is unconscious or asleep or (hp is 0 and not dead), tone: bad}
  stable: {if: hp is 0 and (successes >= 3 or it is stable), tone: info}
  seared: {if: stopped, tone: warn, players: no}
  dodging: {if: dodges and not incapable, tone: info}
  unaffected: {if: conditions in never, shown: no, do: "remind {it} is immune to that condition. u takes it back."}
  revived: {if: slain and hp > 0, shown: no, do: set slain to no}
  sapped: {if: drained > 0, tone: info, detail: drained}
  bloodied: {if: hp > 0 and hp * 2 <= full_hp - drained, tone: orange}
  concentrating: {if: concentration is not "", tone: warn, detail: concentration}
  fallen: {if: hp is 0, out: down, shown: no}
  incapable: {if: hp is 0 or helpless or incapacitated or drowsy or entranced, shown: no, do: stop concentrating}

turns:
  initiative: d20 + DEX modifier
  together: copies
  ties: dex
  ends: on next
  while down: dying or rising
  may rise: rising and not stopped
  each turn:
    - if: dying
      check: d20 + (blessed)d4 - (baned)d4
      natural: first
      named: death save
      as: death
      needs: death_dc
      outcomes:
        revival: {if: natural is 20, do: heal 1}
        fumble: {if: natural is 1, fails: yes, do: "set failures to min(3, failures + 2)"}
      pass: change successes by 1
      fail: change failures by 1
    - if: regenerates > 0 and (hp > 0 or rising)
      do:
        if: stopped
        do:
          - set stopped to no, say {it} does not regenerate.
          - {if: hp is 0 and not hero, do: set slain to yes}
        else: {if: hurt, do: ["say {it} regenerates.", heal regenerates]}
    - {if: at_turn is not "" and hp > 0, do: "remind {it}, {at_turn}"}
    - {if: concentrating and mapped, do: spread aura}
    - &zones {if: mapped and zones, do: {each: unit, if: them.name in zones, do: catch them}}
    - {if: not mapped and hp > 0, do: {each: enemy, if: them.concentrating, do: warn them}}
    - each: weapon
      if: weapon.spent and hp > 0
      roll: d6 as recharge
      do:
        if: recharge >= weapon.recharge
        do: set weapon.spent to no, remind {it}'s {weapon.name} is ready.
        else: remind {it}'s {weapon.name} has not recharged.

effects:
  saving throw:
    about: d20 + its bonus, against a DC
    takes: {ability: [str, dex, con, int, wis, cha], dc: number, advantage: no, disadvantage: no, magic: no}
    let:
      advantage: advantage or magic and resists_magic
      spare: legendary - legendary_used
      bonus: saves[ability] if ability in saves else (it[ability] - 10) / 2
      automatic: helpless and ability in (str, dex)
      bless: blessed and not automatic
      bane: baned and not automatic
    check: (0 if automatic else 1)d20 edge (0 if automatic else advantage - disadvantage) + (bless)d4 - (bane)d4 + bonus
    natural: first
    named: "{ability} save"
    needs: dc
    fail:
      if: spare > 0 and not dead
      ask: Succeed by Legendary Resistance? It has {spare} left.
      usually: yes
      do: ["say {it} chooses to succeed.", "change legendary_used by 1, let success = yes"]
  try:
    about: d20 + its modifier, against a DC
    takes: {ability: [str, dex, con, int, wis, cha], dc: number, advantage: no, disadvantage: no}
    let: {modifier: "(it[ability] - 10) / 2", disadvantage: disadvantage or poisoned or frightened}
    check: d20 edge (advantage - disadvantage) + modifier
    named: "{ability} check"
    needs: dc
    pass:
      if: (grappled or restrained) and ability in (str, dex)
      ask: Does that get it free?
      usually: yes
      do: clear grappled, clear restrained
  spread aura:
    about: if what it concentrates on is a spell of its own that has one
    do: {each: weapon, if: weapon.aura and weapon.name is concentration, do: "mark {weapon.name} within weapon.range"}
  warn:
    about: of its spell's area, where there is no map to say who is in it
    do:
      each: weapon
      if: (weapon.aura or weapon.lingers) and weapon.name is concentration and weapon.inflicts not in target.conditions
      do: "remind If {target} is in {it}'s {weapon.name}, press p."
  catch:
    about: one who has entered its spell's area, or starts a turn there
    do:
      each: weapon
      if: weapon.name is concentration and not target.dead and (weapon.lingers or target.side is not side)
      unless: average(weapon.damage) is 0 and (weapon.inflicts in target.conditions or weapon.inflicts in target.never)
      do:
        - say {target} is in {it}'s {weapon.name}.
        - let ability = weapon.save, let dc = weapon.dc, let type = weapon.type, let magic = weapon.spell
        - saving throw target as save
        - let half = success, let afflicted = not success
        - {if: weapon.half or afflicted, do: damage target weapon.damage + weapon.higher repeated weapon.raised + weapon.extra}
        - if: afflicted and not target.dead
          do:
            - {if: weapon.inflicts is not "" and weapon.inflicts not in target.never, do: "hold target {weapon.inflicts}"}
            - {if: weapon.rider is not "", do: "remind {weapon.name}: {weapon.rider}"}
  sap:
    about: lowers the most hit points that it can have
    takes: {points: number}
    do: set drained to min(drained + points, full_hp - 1), set hp to min(hp, full_hp - drained)
  stop concentrating:
    about: and ends the conditions that it held, or that have its spell's name
    do:
      if: concentration is not ""
      do:
        - release
        - {each: unit, do: "clear them {concentration}"}
        - {if: concentration is "Sleep", do: {each: unit, do: clear them asleep}}
        - set concentration to none
  tune spells:
    about: to a caster's DC
    takes: {dc: number}
    do:
      - set tuned to yes
      - each: weapon
        if: weapon.spell and not weapon.sure
        do: {if: weapon.save is none, do: set weapon.bonus to dc - 8, else: set weapon.dc to dc}
  query the dc:
    about: of a spell that still has the library's, if its caster's figures give another
    let: {likely: "10 + (level - 1) / 4 + (max(int, wis, cha) - 10) / 2"}
    do:
      if: likely > 13 and (weapon.bonus is 5 if weapon.save is none else weapon.dc is 13)
      do: "remind {weapon.name} has the library's figure, and {it}'s DC may be {likely}. kp sets it."
  ward:
    about: may stop a hit with a spell, if that would be enough
    takes: {margin: number}
    do:
      each: weapon
      if: weapon.wards > margin and reactions > 0 and warded is 0 and not incapable
      cost: weapon
      ask: Cast {weapon.name}, and stop that hit?
      do: ["change reactions by -1, set warded to weapon.wards", "say {it} casts {weapon.name}, and is unharmed."]
  concentrate on the spell:
    about: that it is casting, in place of any other
    do:
      - {if: concentration is not "", do: "remind {it}'s {concentration} ends, since {weapon.name} needs concentration."}
      - stop concentrating, set concentration to weapon.name, spread aura

actions:
  attack:
    about: d20 + bonus against AC, or a weapon's save. The turn goes on.
    target: enemy
    if: not incapable
    with: not (weapon.heals or weapon.wards)
    on itself: >-
      weapon.self or weapon.aura and active and (mapped or concentration is not weapon.name)
      or weapon.spends is not "" and weapon.bonus is 0 and weapon.save is none and weapon.inflicts is ""
      and average(weapon.damage) is 0
    spends: slot
    prefer: (parting if parted else kept_up and (weapon.aura or weapon.lingers)) if reaction else 0 < made < attacks and not (hero or whole_turn) and (weapon.times is 0 or weapon.uses < weapon.times)
    out of turn: {as: reaction, key: p, cost: (0 if kept_up else 1) reactions, about: "Attack out of turn, once a round."}
    options:
      advantage: {default: no, key: a, if: not weapon.sure, auto: 'advantage_from is "Pack Tactics" and weapon.save is none and mapped and target.enemies_within(5) > near', label: 'advantage ({advantage_from if weapon.save is none else "each save"})'}
      disadvantage: {default: no, key: d, if: not weapon.sure, label: 'disadvantage ({disadvantage_from if weapon.save is none else ""})'}
      waive: {default: no, key: g, if: proviso is not "" and not overcome, label: "waive ({proviso})"}
      slot: &slot {default: 0, min: 0, max: 9, key: l, players: yes, if: number(weapon.spends) > 0, label: slot, about: the level of the slot}
    let:
      type: weapon.type
      caught: no
      had: target.hp + target.temp
      afflicted: no
      melee_reach: weapon.reach if weapon.reach or weapon.range else 5
      left: not mapped or target.active and target.feet < target.full_feet
      parting: reaction and left and melee_reach > 0 and weapon.save is none  # made as its target left
      melee: melee_reach > 0 and (parting or not target.distance > melee_reach)
      near: melee if parting or not mapped else target.distance <= 5
      farthest: max(melee_reach, weapon.range, weapon.long) if weapon.shape is ball else 5 * weapon.blast
      proviso: target.immune[type] if type in target.immune else target.resist[type] if type in target.resist else ""
      overcome: >-
        (weapon.magical or weapon.spell) and mentions(proviso, "nonmagic")
        or weapon.silvered and mentions(proviso, "silver") or weapon.adamantine and mentions(proviso, "adamant")
      waive: waive or overcome
      again: weapon.unaimed > 0
      above: &above max(0, slot - number(weapon.spends))
      sneaking: 0
      bless: blessed
      bane: baned
      magic: weapon.spell
      laying: weapon.lingers and mapped and not reaction
      raising: itself or laying  # it hurts nobody yet
      kept_up: concentration is weapon.name and (weapon.sustained or weapon.lingers and reaction)
      whole_turn: weapon.alone or itself or weapon.save is not none
      harm: (average(weapon.damage) + average(weapon.extra) + 4 * (weapon.then is not none and weapon.inflicts is not "")) * (1 if whole_turn else attacks) * weapon.rays * (1 + (weapon.recharge > 0))
    refuse:
      "{it} is incapacitated.": incapable
      "{weapon.name} is for a friend. Press b.": weapon.heals
      "{it}'s {weapon.name} is up already.": itself and kept_up
      "auto does not know when to use the {weapon.name}.": tactic is not none and (laying or harm is 0 and weapon.bonus is 0)
      "The {weapon.name} has not recharged.": weapon.spent
      "{weapon.name} is offered when {it} is hit.": weapon.wards
      "{weapon.name} cannot be cast with that slot.": &too_low slot > 0 and (slot < number(weapon.spends) or weapon.spends is "")
      "{target} is {target.distance} feet away, and the {weapon.name} reaches {farthest}.": not parting and target.distance > farthest + (5 * weapon.blast if weapon.blast and weapon.shape is ball else 0)
    rounds: 0 if again or kept_up else 1
    first:
      - change made by (0 if again or weapon.quick else attacks if whole_turn else 1), change weapon.uses by 1
      - {if: weapon.raised is not above and not (again or kept_up), do: set weapon.raised to above}
      - {if: weapon.rays > 1, do: set weapon.unaimed to (weapon.unaimed if again else weapon.rays + above) - 1}
      - {if: weapon.recharge, do: set weapon.spent to yes}
      - {if: hero and weapon.spell and level > 1 and not (tuned or weapon.sure), do: query the dc}
      - {if: raising, do: "say {it} casts {weapon.name}."}
      - {if: weapon.concentration and not kept_up, do: concentrate on the spell}
      - if: weapon.teleports
        do:
          - change leapt by weapon.teleports, change feet by weapon.teleports, set disengaged to yes, clear grappled
          - "remind {it} may move {weapon.teleports} feet more, and provokes no attack."
      - {if: laying, do: "mark {weapon.name}"}
      - {if: weapon.aura and itself or laying, do: "remind Each saves as it enters the {weapon.name}, or starts a turn there."}
    do:
      let: bless = blessed  # this very spell may have ended it
      if: weapon.save is none and not (weapon.sure or raising)
      do:
        to hit: d20 edge (advantage - disadvantage) + (bless)d4 - (bane)d4 + weapon.bonus
        natural: first
        needs: target.defence
        outcomes:
          miss: natural is 1
          critical:
            if: natural >= critical_on or (margin >= 0 and near and (target is paralyzed or target is unconscious))
            do:
              - &sneak
                if: sneak > 0 and not weapon.spell and (reaction or not sneaked) and (tactic is none or advantage or mapped and target.enemies_within(5) > near)
                ask: Sneak Attack?
                do: let sneaking = sneak, change sneaked by 1 - reaction
              - deal target weapon.damage twice + weapon.higher repeated weapon.raised twice + weapon.extra twice + (sneaking)d6 twice
              - let afflicted = yes
        hit:
          - {if: 0 <= margin < 5 and target.reactions > 0, do: ward target}
          - if: total >= target.defence or margin < 0
            do:
              - *sneak
              - deal target weapon.damage + weapon.higher repeated weapon.raised + weapon.extra + (sneaking)d6
              - let afflicted = yes
      else:
        - {if: raising, do: let afflicted = itself and not weapon.aura, else: "say {it} uses {weapon.name} on {target}."}
        - if: weapon.sure and not raising
          do:
            - {if: type is "force" and target.warded, do: "say {target} is shielded from it."}
            - {if: type is "force", do: "let margin = 0, ward target"}
            - let caught = type is not "force" or not target.warded, let afflicted = caught
        - unless: weapon.sure or raising
          do:
            - let ability = weapon.save, let dc = weapon.dc + dm
            - saving throw target
            - let half = success, let caught = weapon.half or not success, let afflicted = not success
    last:
      - {if: vanished, do: clear vanished}
      - {if: target is glimmering and weapon.save is none and not (weapon.sure or raising), do: clear target glimmering}
      - {if: weapon.unaimed > 0 and tactic is none, do: "remind {weapon.name}: {weapon.unaimed} more to aim."}
      - if: made < attacks and not (reaction or weapon.quick or weapon.rays > 1) and tactic is none
        do: "let still = attacks - made, remind {it} has {still} of its {attacks} attacks left."
      - {if: caught, do: deal target weapon.damage + weapon.higher repeated weapon.raised + weapon.extra}
      - if: tactic is none and afflicted and type is "" and average(weapon.damage) > 0 and (target.resist or target.immune or target.vulnerable)
        do: "remind The {weapon.name} has no type of damage, so {target}'s defences did not count."
      - if: afflicted and weapon.only is not "" and target.hp > 0 and tactic is none
        do:
          ask: "Is {target} {weapon.only}? Yes means a save."
          usually: yes
          do: "say {target} counts as {weapon.only}."
          else: ["say {target} is spared the save.", let afflicted = no]
      - if: afflicted and weapon.then is not none and target.hp > 0
        do:
          - {if: weapon.only is not "" and tactic is not none, do: "remind That save is only for {weapon.only}."}
          - say {target} must save against the {weapon.name}.
          - let ability = weapon.then, let dc = weapon.dc, let advantage = no, let disadvantage = no
          - saving throw target as save
          - let half = success, let critical = no, let afflicted = not success
          - {if: weapon.half or not success, do: damage target weapon.for}
      - if: afflicted and not target.dead
        do:
          - {if: weapon.inflicts in target.never, do: "say {target} cannot be {weapon.inflicts}."}
          - if: weapon.inflicts is not "" and weapon.inflicts not in target.never and (weapon.then is none or target.hp > 0)
            do:
              - {if: weapon.concentration, do: "hold target {weapon.inflicts}", else: "give target {weapon.inflicts}"}
              - if: weapon.repeat and (weapon.then is not none or weapon.save is not none)
                do:
                  - let dc = weapon.dc, let advantage = no, let disadvantage = no
                  - let ability = weapon.save if weapon.then is none else weapon.then
                  - await target saving throw against {weapon.inflicts}
          - if: weapon.drains
            do: let points = had - target.hp - target.temp, sap target
          - {if: weapon.rider is not "" and (weapon.then is none or target.hp > 0), do: "remind {weapon.name}: {weapon.rider}"}
    auto: >-
      (1 + harm) * (again or made < attacks and (not whole_turn or made is 0)
      and (weapon.times is 0 or weapon.uses < weapon.times))

  cure:
    about: Heal or help a friend with a spell or a potion that it carries, and spend what that takes.
    key: b
    label: cure/aid
    target: ally
    if: not incapable
    with: weapon.heals
    prefer: weapon.heals and average(weapon.damage) > 0 and not weapon.self
    spends: slot
    options: {slot: *slot}
    let: {farthest: "max(weapon.reach, weapon.range, 5)", above: *above, again: above * (average(weapon.higher) is 0)}
    refuse:
      "{it} carries nothing that heals. H heals by any amount, and set {it} weapons+=\"Healing potion\" gives it that.": weapon.name is "unarmed"
      "{weapon.name} cannot be cast with that slot.": *too_low
      "{weapon.name} is only for {it}.": weapon.self and target is not it
      "{target} is not dying.": weapon.inflicts is "stable" and not target.dying
      "{it} is incapacitated.": incapable
      "{target} is {target.distance} feet away, and {weapon.name} reaches {farthest}.": target.distance > farthest
    says: "{it} uses {weapon.name} on {target}."
    first:
      - {if: vanished and number(weapon.spends) > 0, do: clear vanished}
      - {if: weapon.concentration, do: concentrate on the spell}
    do:
      - change made by attacks * (not weapon.quick)
      - {if: average(weapon.damage) > 0, do: heal target weapon.damage + weapon.higher repeated above + weapon.damage unmodified repeated again}
      - if: weapon.inflicts is not ""
        do: {if: weapon.concentration, do: "hold target {weapon.inflicts}", else: "give target {weapon.inflicts}"}
      - {if: weapon.inflicts is "hasted" and target.active, do: change target.feet by target.speed}
      - {if: weapon.rider is not "", do: "remind {weapon.name}: {weapon.rider}"}
    auto: 100 * (target.hp is 0 and made is 0 and average(weapon.damage) > 0)

  dash:
    about: Move its speed again in this turn.
    key: kr
    says: "{it} dashes."
    do: change dashes by 1, change feet by pace
    auto: no

  stand:
    about: Get up, for half its speed.
    key: ku
    if: prone and not (incapable or grappled or restrained)
    cost: (pace / 2) feet
    says: none
    do: clear prone
    auto: 1000

  disengage:
    about: Leave enemies in this turn without an opportunity attack.
    key: ke
    says: "{it} disengages."
    do: set disengaged to yes
    auto: no

  dodge:
    about: Until its next turn, attacks on it have disadvantage, and its DEX saves advantage.
    key: ko
    says: none
    do: set dodges to yes
    auto: no

  save:
    about: A saving throw for each. With for=, a failure takes that damage, which is rolled once.
    key: t
    by: gm
    arguments: {ability: [str, dex, con, int, wis, cha], dc: {kind: number, about: the DC}}
    options:
      for: {kind: dice, words: *types, key: f, label: damage, ask: yes, about: "what damage, if any, such as 8d6 fire half"}
      type: {kind: text, words: *types, about: the type of damage}
      half: no
      magic: {default: no, key: s, if: target.resists_magic, label: against a spell}
      advantage: {default: no, key: a}
      disadvantage: {default: no, key: d}
    do: saving throw target
    last: {if: half or not success, do: "let half = success, damage target for"}

  ability check:
    about: An ability check for each, as to get free of a web. + adds any proficiency.
    key: ka
    label: check
    by: gm
    arguments: {ability: [str, dex, con, int, wis, cha], dc: {kind: number, about: the DC}}
    options: {advantage: {default: no, key: a}, disadvantage: {default: no, key: d}}
    do: try target

  until save:
    about: Give a condition that ends when a save, made as each of its turns ends, succeeds.
    key: ks
    by: gm
    arguments:
      condition: {kind: text, words: *conditions, about: which condition}
      ability: [str, dex, con, int, wis, cha]
      dc: {kind: number, about: the DC}
    says: none
    do: ["give target {condition}", "await target saving throw against {condition}"]

  catch breath:
    about: Spend hit dice, as at a short rest. Each heals its face and the CON modifier.
    key: kb
    label: hit dice
    by: gm
    arguments: {count: {kind: number, min: 1, max: 100, about: how many}}
    let: {spare: target.level - target.dice_spent, constitution: count * ((target.con - 10) / 2)}
    refuse: {"{target} has {spare} hit dice left. e sets its level and hit_die.": count > spare}
    says: "{target} spends {count} of {spare} hit dice."
    do:
      - change target.dice_spent by count
      - heal target (count)d(target.hit_die) + constitution

  spell dc:
    about: Give all its spells this DC, or to hit, 8 less.
    key: kp
    label: spell DC
    by: gm
    arguments: {dc: {kind: number, min: 8, about: the DC}}
    says: "{target} casts at DC {dc}."
    do: tune spells target

  drain:
    about: Lower the most hit points that it can have, until a rest of 8 hours.
    key: kd
    by: gm
    arguments: {points: {kind: number, min: 0, about: by how many}}
    do: sap target

  temp:
    about: Give temporary hit points. The higher of the old and the new stands.
    key: kt
    by: gm
    arguments: {points: {kind: number, min: 0, about: how many}}
    do: set target.temp to max(target.temp, points)

  concentrate:
    about: Begin to concentrate on something, or with off, stop. Damage then asks for a CON save.
    key: kc
    turn: no
    arguments: {on: {kind: text, about: on what}}
    refuse: {"{it} is incapacitated.": incapable}
    says: none
    do:
      - stop concentrating
      - {unless: 'on in ("off", "no")', do: set concentration to on}
      - spread aura

  hold:
    about: Give a condition that lasts while the one who gives it concentrates.
    key: kh
    label: spell's condition
    turn: no
    if: concentrating
    target: several
    arguments: {condition: {kind: text, about: which condition}}
    says: none
    do: hold target {condition}

  move:
    if: not (incapable or grappled or restrained)
    distance: feet / 2 if prone else feet
    cost: (2 * moved if prone else moved) feet
    refuse: {"{it} is held, and cannot move.": grappled or restrained, "{it} is incapacitated.": incapable}
    do:
      - if: tactic is none and not disengaged
        each: enemy
        do:
          if: them.name in left_behind and them.reactions > 0 and not them.incapable
          do: "remind {them} may make an opportunity attack on {it}: press p."
      - *zones
  reload: {free: yes}

damage:
  options:
    type: {kind: text, words: *types, about: the type of damage}
    half: no
    critical: no
    waive: {default: no, key: g}
  modifiers:
    saved: {if: half, do: divide by 2}
    immune: {if: 'type in immune and not (waive and immune[type] is not "")', do: no damage}
    resistant: {if: 'type in resist and not (waive and resist[type] is not "")', do: divide by 2}
    vulnerable: {if: type in vulnerable, do: multiply by 2}
    searing: {if: type in stopped_by and damage > 0, do: set stopped to yes}
  do:
    - let was_down = hp is 0
    - {if: drowsy or asleep or entranced, do: "clear drowsy, clear asleep, clear entranced"}
    - take damage from temp then hp
    - if: fortitude and hp is 0 and not (was_down or critical) and "radiant" not in types
      do:
        - say {it} must save to stay up.
        - let ability = "con", let dc = 5 + damage
        - saving throw as save
        - {if: success, do: set hp to 1}
    - if: hero and hp is 0 and (left > 0 or not was_down)
      do:
        - {if: stable or not was_down, do: "set successes to 0, set failures to 0, clear stable"}
        - if: left >= full_hp - drained
          do: set failures to 3
          else: {if: was_down, do: "set failures to min(3, failures + 1 + critical)"}
    - {if: hp is 0 and rising and not stopped, do: "remind {it} gets up on its turn, unless its regeneration is stopped."}
    - {if: hp is 0 and not was_down and at_zero is not "", do: "remind {it} takes {damage} damage. {at_zero}"}
    - if: concentrating and not incapable
      do:
        - say {it} must save to keep concentrating.
        - let ability = "con", let dc = min(concentration_most, max(concentration_dc, damage / 2))
        - saving throw as concentration
        - {unless: success, do: stop concentrating}

heal:
  if: dead and (hero or at_zero is "")  # what it has at_zero may have kept a monster alive
  do: remind {it} is dead. To bring it back, set its hp.
  else:
    - let most = full_hp - drained
    - {if: drained > 0 and hp + amount > most, do: "remind {it} is sapped, and heals only to {most}."}
    - restore min(amount, max(0, most - hp)) to hp, set successes to 0, set failures to 0, clear stable

rest:
  - {if: dying, do: give stable}
  - {if: hours >= 1, do: stop concentrating}
  - if: 1 <= hours < 8 and hp < full_hp - drained and level > dice_spent
    do: "let spare = level - dice_spent, remind {it} may spend {spare}d{hit_die} with kb."
  - {if: hours >= 8, do: "set drained to 0, set dice_spent to 0, set legendary_used to 0, clear armoured"}
  - {if: hours >= 8 and (hp > 0 or stable), do: "heal full_hp - hp, set temp to 0"}
  - {if: hp > 0, do: "clear prone, clear grappled, clear restrained, clear frightened, clear stunned, clear paralyzed"}

conditions: [incapacitated, unconscious, grappled, charmed, deafened, stable, blessed, baned, guarded, armoured, drowsy, asleep, entranced]
traits:
  blinded:
    - &clumsy {when: attacks, do: grant disadvantage}
    - &exposed {when: is attacked, do: grant advantage}
  restrained: [*clumsy, *exposed, {when: checks, if: check is "dex save", do: grant disadvantage}]
  poisoned: *clumsy
  frightened: *clumsy
  invisible: &invisible [{when: attacks, do: grant advantage}, {when: is attacked, do: grant disadvantage}]
  vanished: *invisible
  prone: [*clumsy, {when: is attacked, if: near, do: grant advantage, else: grant disadvantage}]
  glimmering: *exposed
  outlined: *exposed
  blurred: {when: is attacked, do: grant disadvantage}
  hasted: {when: checks, if: check is "dex save", do: grant advantage}
  stunned:
  paralyzed:
  petrified:
  defenceless:
    for: everyone
    rules:
      - {when: is attacked, if: helpless, do: grant advantage}
      - {when: passes, if: 'helpless and check in ("str save", "dex save")', do: fail}
  dodge:
    for: everyone
    rules:
      - {when: is attacked, if: dodging, do: grant disadvantage}
      - {when: checks, if: dodging and check is "dex save", do: grant advantage}
  save ends:
    for: everyone
    when: ends turn
    while down: yes
    do: [resist as save, {if: drowsy, do: "clear drowsy, give asleep"}]
  close quarters:
    for: everyone
    when: attacks
    if: mapped and not melee and enemies_within(5) > 0
    do: grant disadvantage
  long range:
    for: everyone
    when: attacks
    if: not melee and weapon.range > 0 and target.distance > weapon.range
    do: grant disadvantage

show:
  titles: [Initiative, AC and counters, Hit points]
  pools: {ac: {value: defence}}
  health:
    hp: {as: hearts, label: "", full: full_hp - drained}
    temp: {if: temp > 0}
    successes: {label: saved, if: dying}
    failures: {label: failed, if: dying}

reference:
  Attacks:
    to hit: d20 + bonus reaches AC. A 20 always hits, and rolls the damage dice twice. A 1 always misses.
    advantage: Two dice, and the higher counts; or with disadvantage the lower. Any of each cancel out.
    turn: It ends on next, so it may hold several attacks. A reaction is once a round.
    within 5 feet: By the map. With none, a melee weapon is and a ranged one is not.
  Damage:
    types: Immunity makes it 0. Resistance halves it, and then vulnerability doubles it.
    temporary points: They go first, and do not add up.
    at 0: A monster is dead. A hero is dying, or dead if what is left over reaches its full HP.
    death saves: 10 succeeds, a 1 is two failures, and a 20 gives back 1 HP. Three of either settle it.
    damage at 0: A failure, or two from a critical hit.
    concentration: Damage asks for a CON save against 10, or half the damage, up to 30.
  Conditions:
    blinded, restrained: Attacks with disadvantage, and is attacked with advantage.
    poisoned, frightened: Attacks and makes ability checks with disadvantage.
    invisible, vanished: Attacks with advantage, and is attacked with disadvantage. The second ends as it attacks.
    prone: Attacks with disadvantage. Is attacked with advantage within 5 feet, and else disadvantage.
    blessed, baned: Adds 1d4 to its attacks and saves, or takes 1d4 off.
    glimmering, outlined: The next attack on it has advantage; or every attack does.
    blurred: Is attacked with disadvantage.
    guarded, armoured: Has 2 more AC; or at least 13 and its DEX modifier.
    hasted: Has 2 more AC, twice its speed, and advantage on DEX saves.
    incapacitated: Cannot attack.
    drowsy, entranced: The same, until it is hurt. The drowsy end a turn asleep, and so unconscious, unless they save.
    stunned, petrified: Cannot attack, is attacked with advantage, and fails STR and DEX saves.
    paralyzed, unconscious: The same, and a hit from within 5 feet is critical.

library:
  weapons:
    Dagger: {bonus: 4, damage: 1d4+2, type: piercing, reach: 5, range: 20, long: 60}
    Mace: {bonus: 4, damage: 1d6+2, type: bludgeoning}
    Sword: {bonus: 5, damage: 1d8+3, type: slashing}
    Spear: {bonus: 3, damage: 1d6+1, type: piercing}
    Bow: {bonus: 4, damage: 1d6+2, type: piercing, range: 80, long: 320}
    # With +3 from an ability and +2 from training. Give a hero's own: Longsword 1d8+4 bonus 7.
    Club: {bonus: 5, damage: 1d4+3, type: bludgeoning}
    Quarterstaff: {bonus: 5, damage: 1d6+3, type: bludgeoning}
    Flail: {bonus: 5, damage: 1d8+3, type: bludgeoning}
    Warhammer: {bonus: 5, damage: 1d8+3, type: bludgeoning}
    Greatclub: {bonus: 5, damage: 1d8+3, type: bludgeoning}
    Maul: {bonus: 5, damage: 2d6+3, type: bludgeoning}
    Sickle: {bonus: 5, damage: 1d4+3, type: slashing}
    Scimitar: {bonus: 5, damage: 1d6+3, type: slashing}
    Longsword: {bonus: 5, damage: 1d8+3, type: slashing}
    Battleaxe: {bonus: 5, damage: 1d8+3, type: slashing}
    Greataxe: {bonus: 5, damage: 1d12+3, type: slashing}
    Greatsword: {bonus: 5, damage: 2d6+3, type: slashing}
    Whip: {bonus: 5, damage: 1d4+3, type: slashing, reach: 10}
    Glaive: {bonus: 5, damage: 1d10+3, type: slashing, reach: 10}
    Halberd: {bonus: 5, damage: 1d10+3, type: slashing, reach: 10}
    Shortsword: {bonus: 5, damage: 1d6+3, type: piercing}
    Rapier: {bonus: 5, damage: 1d8+3, type: piercing}
    Morningstar: {bonus: 5, damage: 1d8+3, type: piercing}
    War pick: {bonus: 5, damage: 1d8+3, type: piercing}
    Pike: {bonus: 5, damage: 1d10+3, type: piercing, reach: 10}
    Lance: {bonus: 5, damage: 1d10+3, type: piercing, reach: 10}
    Light hammer: {bonus: 5, damage: 1d4+3, type: bludgeoning, reach: 5, range: 20, long: 60}
    Handaxe: {bonus: 5, damage: 1d6+3, type: slashing, reach: 5, range: 20, long: 60}
    Javelin: {bonus: 5, damage: 1d6+3, type: piercing, reach: 5, range: 30, long: 120}
    Trident: {bonus: 5, damage: 1d8+3, type: piercing, reach: 5, range: 20, long: 60}
    Dart: {bonus: 5, damage: 1d4+3, type: piercing, range: 20, long: 60}
    Sling: {bonus: 5, damage: 1d4+3, type: bludgeoning, range: 30, long: 120}
    Shortbow: {bonus: 5, damage: 1d6+3, type: piercing, range: 80, long: 320}
    Longbow: {bonus: 5, damage: 1d8+3, type: piercing, range: 150, long: 600}
    Hand crossbow: {bonus: 5, damage: 1d6+3, type: piercing, range: 30, long: 120}
    Light crossbow: {bonus: 5, damage: 1d8+3, type: piercing, range: 80, long: 320}
    Heavy crossbow: {bonus: 5, damage: 1d10+3, type: piercing, range: 100, long: 400}
    # Spells. spell-dc gives them all a caster's own figures.
    Fire bolt: {bonus: 5, damage: 1d10, type: fire, range: 120, spell: yes}
    Ray of frost: {bonus: 5, damage: 1d8, type: cold, range: 60, rider: Its speed is 10 feet less for a round., spell: yes}
    Shocking grasp: {bonus: 5, damage: 1d8, type: lightning, spell: yes}
    Sacred flame: {save: dex, dc: 13, damage: 1d8, type: radiant, range: 60, spell: yes}
    Acid splash: {save: dex, dc: 13, damage: 1d6, type: acid, range: 60, blast: 1, spell: yes}
    Chill touch: {bonus: 5, damage: 1d10, type: necrotic, rider: It regains no hit points for a round., spell: yes}
    Poison spray: {bonus: 5, damage: 1d12, type: poison, range: 30, spell: yes}
    Produce flame: {bonus: 5, damage: 1d8, type: fire, range: 60, spell: yes}
    Vicious mockery: {save: wis, dc: 13, damage: 1d6, type: psychic, range: 60, rider: Its next attack has disadvantage., spell: yes}
    Eldritch blast: {bonus: 5, damage: 1d10, type: force, range: 120, spell: yes}
    Guiding bolt: {spends: 1st, bonus: 5, damage: 4d6, higher: 1d6, type: radiant, range: 120, inflicts: glimmering, spell: yes}
    Magic missile: {spends: 1st, sure: yes, damage: 3d4+3, higher: 1d4+1, type: force, range: 120, spell: yes}
    Split missile: {spends: 1st, sure: yes, damage: 1d4+1, type: force, range: 120, rays: 3, spell: yes}
    Inflict wounds: {spends: 1st, save: con, dc: 13, half: yes, damage: 2d10, higher: 1d10, type: necrotic, spell: yes}
    Sleep: {spends: 1st, save: wis, dc: 13, damage: 0, range: 60, blast: 1, inflicts: drowsy, repeat: yes, concentration: yes, rider: "One that does not sleep is unaffected, which is yours to apply.", spell: yes}
    Bane: {spends: 1st, save: cha, dc: 13, damage: 0, range: 30, blast: 0, inflicts: baned, concentration: yes, spell: yes}
    Command: {spends: 1st, save: wis, dc: 13, damage: 0, range: 60, rider: It obeys on its next turn., spell: yes}
    Faerie fire: {spends: 1st, save: dex, dc: 13, damage: 0, range: 60, blast: 2, inflicts: outlined, concentration: yes, spell: yes}
    Entangle: {spends: 1st, save: str, dc: 13, damage: 0, range: 90, blast: 2, inflicts: restrained, concentration: yes, rider: &struggle "To get free is an action, and a STR check against the DC: ka.", spell: yes}
    Hold person: {spends: 2nd, save: wis, dc: 13, damage: 0, range: 60, inflicts: paralyzed, repeat: yes, concentration: yes, spell: yes}
    Burning hands: {spends: 1st, save: dex, dc: 13, half: yes, damage: 3d6, higher: 1d6, type: fire, range: 15, blast: 3, shape: cone, spell: yes}
    Thunderwave: {spends: 1st, save: con, dc: 13, half: yes, damage: 2d8, higher: 1d8, type: thunder, range: 15, blast: 3, shape: cone, rider: It is pushed 10 feet., spell: yes}
    Scorching ray: {spends: 2nd, bonus: 5, damage: 2d6, type: fire, range: 120, rays: 3, spell: yes}
    Spiritual weapon: {spends: 2nd, bonus: 5, damage: 1d8+3, higher: 1d8, type: force, reach: 60, concentration: yes, sustained: yes, quick: yes, times: 1, spell: yes}
    Web: {spends: 2nd, save: dex, dc: 13, damage: 0, range: 60, blast: 2, inflicts: restrained, concentration: yes, lingers: yes, rider: *struggle, spell: yes}
    Moonbeam: {spends: 2nd, save: con, dc: 13, half: yes, damage: 2d10, higher: 1d10, type: radiant, range: 120, blast: 1, concentration: yes, sustained: yes, lingers: yes, spell: yes}
    Flaming sphere: {spends: 2nd, save: dex, dc: 13, half: yes, damage: 2d6, higher: 1d6, type: fire, range: 60, concentration: yes, sustained: yes, quick: yes, times: 1, spell: yes}
    Shatter: {spends: 2nd, save: con, dc: 13, half: yes, damage: 3d8, higher: 1d8, type: thunder, range: 60, blast: 2, spell: yes}
    Fireball: {spends: 3rd, save: dex, dc: 13, half: yes, damage: 8d6, higher: 1d6, type: fire, range: 150, blast: 4, spell: yes}
    Spirit guardians: {spends: 3rd, save: wis, dc: 13, half: yes, damage: 3d8, higher: 1d8, type: radiant, range: 15, blast: 0, concentration: yes, sustained: yes, aura: yes, spell: yes}
    Lightning bolt: {spends: 3rd, save: dex, dc: 13, half: yes, damage: 8d6, higher: 1d6, type: lightning, range: 100, blast: 20, shape: line, spell: yes}
    Hypnotic pattern: {spends: 3rd, save: wis, dc: 13, damage: 0, range: 120, blast: 3, inflicts: entranced, concentration: yes, rider: "One that cannot be charmed is unaffected, which is yours to apply.", spell: yes}
    Counterspell: {spends: 3rd, save: con, dc: 13, damage: 0, range: 60, rider: "Its spell fails, but its slot is not spent.", spell: yes}
    Ice storm: {spends: 4th, save: dex, dc: 13, half: yes, damage: 2d10, extra: 4d6 cold, higher: 1d10, type: bludgeoning, range: 300, blast: 4, spell: yes}
    Hold monster: {spends: 5th, save: wis, dc: 13, damage: 0, range: 90, inflicts: paralyzed, repeat: yes, concentration: yes, spell: yes}
    Blight: {spends: 4th, save: con, dc: 13, half: yes, damage: 8d8, higher: 1d8, type: necrotic, range: 30, spell: yes}
    Cone of cold: {spends: 5th, save: con, dc: 13, half: yes, damage: 8d8, higher: 1d8, type: cold, range: 60, blast: 12, shape: cone, spell: yes}
    Shield: {spends: 1st, damage: 0, wards: 5}
    Misty step: {spends: 2nd, self: yes, quick: yes, damage: 0, teleports: 30}
    Blur: {spends: 2nd, self: yes, damage: 0, inflicts: blurred, concentration: yes}
    Cure wounds: {spends: 1st, heals: yes, damage: 2d8+3}
    Healing word: {spends: 1st, heals: yes, damage: 2d4+3, range: 60, quick: yes}
    Spare the dying: {heals: yes, damage: 0, range: 15, inflicts: stable}
    Bless: {spends: 1st, heals: yes, damage: 0, range: 30, blast: 0, inflicts: blessed, concentration: yes}
    Shield of faith: {spends: 1st, heals: yes, damage: 0, range: 60, inflicts: guarded, concentration: yes, quick: yes}
    Mage armor: {spends: 1st, heals: yes, damage: 0, inflicts: armoured}
    Invisibility: {spends: 2nd, heals: yes, damage: 0, inflicts: vanished, concentration: yes}
    Haste: {spends: 3rd, heals: yes, damage: 0, range: 30, inflicts: hasted, concentration: yes, rider: "It has one more action in each turn, and loses a turn when the spell ends."}
    Second wind: {spends: second wind, heals: yes, damage: 1d10+1, quick: yes, self: yes}
    Healing potion: {spends: potions, heals: yes, damage: 2d4+2}
  templates:
    player: {hero: yes, hp: 20, ac: 14}
    cutthroat: {hp: 11, ac: 12, dex: 14, weapons: "Dagger, Bow"}
    guard: {hp: 13, ac: 15, str: 13, weapons: Spear}
    bone walker: {hp: 14, ac: 12, vulnerable: bludgeoning, immune: poison, weapons: Mace}
    ember drake:
      hp: 45
      ac: 15
      str: 16
      con: 14
      immune: fire
      attacks: 2
      weapons:
        - {name: Bite, bonus: 5, damage: 1d8+3, type: piercing, extra: 1d4 fire, times: 1}
        - {name: Tail, bonus: 5, damage: 1d6+3, type: bludgeoning, reach: 10}
        - {name: Cinders, save: dex, dc: 12, half: yes, damage: 4d6, type: fire, recharge: 5, range: 15, blast: 3, shape: cone}
