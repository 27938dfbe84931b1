# The numbers of Traveller: The New Era under Joel Lovell's house rules. Distances are in metres.

# What a difficulty does to the asset.
difficulties:
  easy: {times: 4}
  average: {times: 2}
  difficult: {times: 1}
  formidable: {over: 2}
  impossible: {over: 4}
margin: 10  # this far under the target number is outstanding, and this far over catastrophic

# `reach` is in base ranges, and `pen` is the place to read in a penetration such as 2-3-Nil.
bands:
  - {name: short, reach: 1, aimed: average, rapid: difficult, pen: 0, damage: 2}
  - {name: medium, reach: 2, aimed: difficult, rapid: formidable, pen: 0, shot_spreads: true}
  - {name: long, reach: 3, aimed: formidable, rapid: impossible, pen: 1, shot_spreads: true}
  - {name: extreme, reach: 4, aimed: impossible, pen: 2}

# By rate of fire: bullets in a burst, dice lost for each band beyond short, danger zone's width.
rates:
  SA: {bullets: 1, lost: 0, zone: 1}
  3: {bullets: 3, lost: 1, zone: 1}
  5: {bullets: 5, lost: 2, zone: 2}
  10: {bullets: 10, lost: 3, zone: 3}

# From no expertise to level 3.
expertise:
  0: {xp: 0, misses_from: 17, recoil: 0, range: 0}
  1: {xp: 10, misses_from: 18, recoil: 1, range: 15}
  2: {xp: 12, misses_from: 19, recoil: 2, range: 20}
  3: {xp: 14, misses_from: 20, recoil: 3, range: 25}

fire:
  braced: 10
  prone: 10
  scope: 10  # for each power
  sights_within: 20
  two_handed: 1
  enhanced_dam: 1
  enhanced_pen: 2
  outstanding_damage: 2
  stray_chance: 4  # suppressive fire and danger zones divide the target number by this
  stray_share: 2   # one in this many missed and lost dice stays live
  shotgun_rate: 10
  shotgun_dam: 1

indirect: {conventional: formidable, hand-held: impossible}

# A d10's faces, from 1.
bodies:
  biped:
    [head, right-arm, left-arm, chest, abdomen, abdomen, right-leg, right-leg, left-leg, left-leg]
  multiped:
    [head, forequarter, forequarter, forequarter, chest, chest, abdomen, hindquarter, hindquarter,
     hindquarter]

# A location's Base, as multiples of unwounded STR and CON.
locations:
  head: {strength: 0, con: 2, vital: true}
  chest: {strength: 3, con: 3, vital: true}
  abdomen: {strength: 2, con: 2}
  right-arm: {strength: 2, con: 2, limb: true}
  left-arm: {strength: 2, con: 2, limb: true}
  right-leg: {strength: 2, con: 2, limb: true}
  left-leg: {strength: 2, con: 2, limb: true}
  forequarter: {strength: 2, con: 2, limb: true}
  hindquarter: {strength: 2, con: 2, limb: true}

wound_levels: {slight: 0.5, serious: 1, critical: 2}
initiative_lost: {scratch: 0, slight: 1, serious: 2, critical: 5}
second_action_from: 6
round_seconds: 5
bleeding_seconds: 600

grades:
  elite: {initiative: 5, attribute: 8, asset: 15, unarmed: 5}
  veteran: {initiative: 4, attribute: 7, asset: 13, unarmed: 4}
  experienced: {initiative: 3, attribute: 6, asset: 11, unarmed: 3}
  novice: {initiative: 1, attribute: 6, asset: 9, unarmed: 1}

# Ours: the house rules have no movement, melee or spotting.
run: 30                     # the most that one action moves
reach: 2                    # the range after a strike
moving_from: [30, 60, 120]  # a target is a level harder from each of these speeds
search_asset: 7             # before the observation skill
