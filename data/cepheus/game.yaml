# The personal combat of the Cepheus Engine System Reference Document (Samardan Press), under the
# Open Game License. The words and the gear are our own. docs/own-game.md explains each section.
title: Cepheus
about: "Today's Traveller: 2D for 8+, three actions a turn, Effect adds to damage."

range:
  bands: {personal: 0, close: 3, short: 12, medium: 50, long: 250, very-long: 500, distant: 1000}
  start: short

numbers:
  target_number: {value: 8, about: the total that a check needs}
  unskilled: {value: -3, about: the DM for lacking a skill}
  most_aim: {value: 6, about: the greatest DM from aiming}
  pace: {value: 6, about: the metres of a move}
  difficulty:
    about: the DM for a type of weapon at a range. With no row, it cannot be used there
    value:
      close-quarters: {personal: 0, close: -2}
      extended-reach: {personal: -2, close: 0}
      thrown: {close: 0, short: -2, medium: -2}
      pistol: {personal: -2, close: 0, short: 0, medium: -2, long: -4}
      rifle: {personal: -4, close: -2, short: 0, medium: 0, long: 0, very-long: -2, distant: -4}
      shotgun: {personal: -2, close: 0, short: -2, medium: -2, long: -4}
      assault: {personal: -2, close: 0, short: 0, medium: 0, long: -2, very-long: -4, distant: -6}
      rocket: {personal: -4, close: -2, short: -2, medium: 0, long: 0, very-long: -2, distant: -4}
  cover_step:
    about: how good each kind of cover is. Crouching or lying adds one
    value: {none: 0, quarter: 1, half: 2, three-quarters: 3, full: 4}
  cover_by_step: {about: the DM at each step of cover, value: {0: 0, 1: 0, 2: -1, 3: -2, 4: -4}}
  burst_dm: {about: to hit with a burst of so many, value: {3: 1, 4: 1, 10: 2, 20: 3, 100: 4}}
  burst_damage: {about: or else its damage, value: {3: 1, 4: 1D, 10: 2D, 20: 3D, 100: 4D}}

fields:
  upp: {kind: digits, words: [str, dex, end, int, edu, soc, psi], default: "777777", about: "STR DEX END INT EDU SOC, such as 784A86"}
  skills: {kind: table, about: "such as Slug Rifle-1, Medicine 2"}
  armour: {default: 0, min: 0, about: taken off each hit's damage}
  ready: {default: no, lasts: fight, about: its initiative is 12 + DEX DM}
  cover: {words: [none, quarter, half, three-quarters, full], lasts: fight, about: how much of it is hidden}
  stance: {words: [standing, crouched, prone], lasts: fight}
  unaware: {default: no, lasts: fight, about: it cannot dodge or parry}
  aim: {default: 0, min: 0, lasts: fight, rare: yes, about: the DM that aiming has earned}
  aimed_at: unit
  reacted: {default: 0, lasts: round, about: its dodges and parries in this round}
  slowed: {default: 0, lasts: round, about: initiative lost in this round}
  slowed_next: {default: 0, lasts: fight, rare: yes, about: initiative lost in the next}

pools:
  str: {full: upp.str, about: its STR now}
  dex: {full: upp.dex, about: its DEX now}
  end: {full: upp.end, about: its END now}
  actions: {full: 2 if seriously wounded else 3, refill: turn, about: left in this turn}

weapon:
  damage: {kind: dice, about: "such as 3D"}
  type: [pistol, rifle, shotgun, assault, rocket, thrown, close-quarters, extended-reach]
  skill: {kind: text, about: the skill that it is used with}
  burst: {default: 0, min: 0, about: "the rounds of a burst: 3, 4, 10, 20 or 100"}
unarmed: {name: unarmed, skill: Natural Weapons, type: close-quarters, damage: 1D}

values:
  str_dm: str / 3 - 2
  dex_dm: dex / 3 - 2
  end_dm: end / 3 - 2
  int: upp.int
  edu: upp.edu
  soc: upp.soc
  readiness: 12 if ready else 0
  stats_gone: (str is 0) + (dex is 0) + (end is 0)
  cover_dm: cover_by_step[cover_step[cover] + (stance is not standing)]
  in_melee: weapon.type in (close-quarters, extended-reach)
  parry_skill: max(0, skills[weapon.skill]) if in_melee and weapon.skill in skills else 0

statuses:
  dead: {if: stats_gone is 3, out: dead}
  unconscious: {if: stats_gone is 2, out: down}
  seriously wounded: {if: str < full_str and dex < full_dex and end < full_end, tone: bad}
  wounded: hurt
  crouched: {if: stance is crouched, tone: info}
  prone: {if: stance is prone, tone: info}

turns:
  initiative: (0 if ready else 2)D + readiness + DEX DM
  order: initiative - slowed
  ties: dex
  ends: actions is 0
  each round: set slowed to slowed_next, set slowed_next to 0

effects:
  lose initiative:
    about: for this round if it has yet to act, and else for the next
    takes: {points: number}
    do:
      if: acted
      do: change slowed_next by points, say {it} loses {points} initiative in the next round.
      else: change slowed by points, say {it} loses {points} initiative in this round.

actions:
  attack:
    about: Throw 2D + skill + DMs for 8+. The Effect adds to the damage. It takes 2 actions.
    target: enemy
    cost: 2 actions
    options:
      burst:
        words: [no, hit, damage]
        about: a burst helps which
        players: yes
        if: weapon.burst > 0
        auto: '"damage" if tactic is veteran and weapon.burst > 0 and not weapon.ammo < weapon.burst else "no"'
      on: {words: [usual, str, dex, end], about: the stat that takes the wound, label: wound on}
    reactions:
      dodge:
        about: −1 to the attack, or −2 in cover
        label: dodge −2 init
        if: target is standing and not target.unaware
        do: &react let points = 2, lose initiative target, change target.reacted by 1
      parry:
        about: its melee skill comes off the attack
        label: parry −2 init
        if: melee and target is standing and not target.unaware
        auto: tactic is veteran and target.parry_skill > 1
        do: *react
    let:
      melee: weapon.type in (close-quarters, extended-reach)
      skill: skills[weapon.skill] if weapon.skill in skills else unskilled
      stat: max(str_dm, dex_dm) if melee else dex_dm
      aimed: aim if aimed_at is target else 0
      cover: target.cover_dm
      lying: 0 if not target.prone else 2 if range is personal else -2 if range >= medium else 0
      bursting: weapon.burst if burst is not no else 0
      burst_fire: burst_dm[bursting] if burst is hit else 0
      dodged: (2 if target.cover is not none else 1) * dodge
      parried: target.parry_skill * parry
    refuse:
      "The {weapon.name} cannot be used at {range} range.": range not in difficulty[weapon.type]
      "The {weapon.name} has no burst.": burst is not no and weapon.burst is 0
    rounds: max(1, bursting)
    to hit: 2D + skill + stat + difficulty[weapon.type][range] + aimed + cover + lying + burst_fire - dodged - parried - reacted
    needs: target_number
    margin: effect
    hit: deal target weapon.damage + burst_damage[bursting * (burst is damage)] + Effect - target.armour
    auto: 2

  suppress:
    about: Suppressing fire, at −2 and for twice the rounds. A hit costs initiative, and is −1 for two rounds.
    cost: 2 actions
    if: not in_melee and weapon.type is not thrown and weapon.name is not ""
    let:
      skill: skills[weapon.skill] if weapon.skill in skills else unskilled
      aimed: aim if aimed_at is target else 0
      cover: target.cover_dm
      suppressing: 2
    refuse:
      "The {weapon.name} cannot be used at {range} range.": range not in difficulty[weapon.type]
    rounds: 2 * max(1, weapon.burst)
    to hit: 2D + skill + DEX DM + difficulty[weapon.type][range] + aimed + cover - suppressing - reacted
    needs: target_number
    margin: effect
    hit: let points = effect, lose initiative target, give target suppressed with -1 for 2 rounds
    auto: no

  aim:
    about: +1 on the next attack at that target, up to +6. Anything else loses it.
    target: enemy
    cost: 1 actions
    says: "{it} aims at {target}."
    do: set aim to min(most_aim, aim + 1 if aimed_at is target else 1), set aimed_at to target
    auto: 3 * (tactic is not aggressive and actions is 3 and not in_melee and target.distance > 3)

  stance:
    about: Stand, crouch or lie down, for 1 action.
    cost: 1 actions
    arguments: {to: [standing, crouched, prone]}
    says: none
    do: set stance to to

  aid:
    about: First aid, a Medicine check, restores twice its Effect. It takes 2 actions.
    key: b
    target: ally
    cost: 2 actions
    let: {Medicine: skills.medicine if "medicine" in skills else unskilled, edu_dm: edu / 3 - 2}
    check: 2D + Medicine + EDU DM - reacted
    named: first aid
    needs: target_number
    margin: effect
    pass: heal target 2 * effect

  throw:
    about: Any other check, at any time. It takes no action.
    key: t
    label: task
    turn: no
    arguments: {stat: [str, dex, end, int, edu, soc], skill: {kind: text, default: none, about: which skill, among: skills}}
    let:
      trained: skills[skill] if skill in skills else 0
      untrained: 0 if skill is "" or skill in skills else unskilled
      stat_dm: it[stat] / 3 - 2
    check: 2D + trained + untrained + stat DM - reacted
    named: "{stat} {skill}"
    needs: target_number
    margin: effect

  move: {cost: 1 actions, distance: 1.5 if seriously wounded else pace, refuse: {"{it} can move no farther in this round.": seriously wounded and acts.move > 0}}
  draw: {cost: 1 actions, do: set aim to 0}
  reload: {cost: 1 actions}
  door: {cost: 1 actions}

damage:
  options:
    on: {words: [usual, str, dex, end], about: the stat that takes the wound}
  do:
    - let chosen = on
    - let first = "end" if not hurt or on is usual else on
    - take damage from first then chosen then end then ("str" if str >= dex else "dex") then str then dex

heal:
  unless: dead
  do: restore amount to ("str" if str is 0 else "dex" if dex is 0 else "end") then end then str then dex

rest:
  times: days
  if: hurt
  do: {if: seriously wounded, do: heal END DM, else: heal 1D + END DM}

conditions: [suppressed]
traits:
  great effect: {for: everyone, when: deals damage, if: margin >= 6, do: at least 1}
  lost aim:
    for: everyone
    when: after attack, after suppress, after move, after stance, after aid, after reload, after open, after close
    do: set aim to 0

show:
  titles: [Initiative, Actions, Wounds]
  pools:
    actions: {as: pips, label: ""}
    initiative: {value: initiative - slowed, if: no}
  health: [str, dex, end]

reference:
  Checks:
    check: 2D + skill + a stat's DM + difficulty, for 8+. Lacking the skill is −3.
    a stat's DM: A third of its present value, less 2.
    Effect: The total less 8.
  Turns:
    initiative: 2D + DEX DM, or 12 + DEX DM for the ready. Ties go to the higher DEX.
    actions: Three a turn. To aim, move 6 m, change stance, draw or reload is 1, and to attack 2.
    reactions: A dodge or a parry costs 2 initiative for one round, and −1 on checks in this one.
  Attacks:
    cover: Half is −1, three quarters −2 and full −4. Crouched or prone is a step better.
    prone: −2 from medium range out, and +2 at personal range.
    burst: Helps either the roll or the damage, by its rounds.
    damage: The weapon's dice + Effect − armour. At least 1, if the Effect is 6 or more.
  Wounds:
    where: A first wound goes on END. Later ones go where on= says, or END and then the higher of STR and DEX.
    seriously wounded: All three are hurt. It has 2 actions, and moves 1.5 m a round.
    stats at 0: Two is unconscious, and three dead.
    rest: A day restores 1D + END DM, or only the END DM if seriously wounded.

library:
  weapons:
    Knife: {damage: 1D, type: close-quarters, skill: Piercing Weapons}
    Cutlass: {damage: 3D, type: extended-reach, skill: Slashing Weapons}
    Club: {damage: 2D, type: extended-reach, skill: Bludgeoning Weapons}
    Pistol: {damage: 2D, type: pistol, skill: Slug Pistol, magazine: 12}
    Revolver: {damage: 2D+1, type: pistol, skill: Slug Pistol, magazine: 6}
    Carbine: {damage: 2D+2, type: rifle, skill: Slug Rifle, magazine: 20}
    Rifle: {damage: 3D, type: rifle, skill: Slug Rifle, magazine: 10}
    Shotgun: {damage: 4D, type: shotgun, skill: Shotgun, magazine: 8}
    Assault Rifle: {damage: 3D, type: assault, skill: Slug Rifle, magazine: 30, burst: 4}
    Laser Pistol: {damage: 3D+1, type: pistol, skill: Energy Pistol, magazine: 40}
    Laser Rifle: {damage: 4D+1, type: rifle, skill: Energy Rifle, magazine: 40}
    Grenade: {damage: 4D, type: thrown, skill: Athletics, blast: 2, magazine: 1, spares: 1}
  templates:
    thug: {upp: "876555", skills: Bludgeoning Weapons-1, armour: 1, weapons: Club}
    guard: {upp: "787666", skills: "Slug Pistol-1, Natural Weapons-0", armour: 3, weapons: Pistol}
    marine:
      upp: "999776"
      skills: Slug Rifle-2, Slashing Weapons-1, Athletics-0
      armour: 6
      weapons: Assault Rifle, Cutlass
