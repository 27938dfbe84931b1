# For benchmarks/tactics.py: both sides get each `team`. The veterans were tuned on other fights,
# so tune nothing on these.
d10:
  dock hands:
    range: 3
    team:
      - {op: 4, weapon: 5, identified: true}
      - {op: 5, weapon: 5, defence: 6, identified: true}
      - {op: 3, weapon: 6, recon: 7, identified: true}
  five a side:
    range: 2
    team: [{op: 4, count: 5}]
  fire team:
    range: 4
    team: [{template: marine}, {template: guard, count: 2}, {template: sniper}]
  street gangs:
    range: 4
    team: [{template: thug, count: 2}, {op: 2, weapon: 3, count: 2}]
  ships:
    range: 9
    options: {theatre: space}
    team: [{template: corvette}, {template: raider}]
  broken ground:
    options: {terrain_multiplier: true}
    map: |
      . 7 . . . 7 .
       . . . . . . .
      . 7 . . . 7 .
    at: {red: [A1, A3, B2], blue: [G1, G3, E2]}
    team: [{op: 3}, {op: 3}, {op: 2, weapons: [gamma gun, grenade]}]
  duel:
    range: 3
    team: [{op: 4, identified: true}]
snapshot:
  crews:
    team:
      - {upp: 8A9B97, skills: Pistol-2, weapon: Snub pistol, armour: cloth, range: short}
      - {upp: A8A675, skills: Rifle-1, weapon: Autorifle, armour: cloth, range: short}
      - {upp: 7B7898, skills: Blade-2, weapon: Cutlass, armour: cloth, range: short}
  pistols at ten paces:
    team: [{upp: "888777", skills: Pistol-1, weapon: Pistol, range: medium}]
  hold:
    map: |
      . . . . . . . .
      . . # . . # . .
      . . . . . . . .
    at: {red: [A1, A3], blue: [H1, H3]}
    team:
      - {skills: SMG-1, weapons: [SMG, Grenade], armour: cloth}
      - {skills: Shotgun-1, weapon: Shotgun}
tne:
  salvage teams:
    range: 70
    team:
      - {str: 8, agl: 9, con: 8, skill: 6, expertise: 1, initiative: 6, weapon: assault rifle}
      - {str: 6, agl: 10, con: 7, skill: 5, expertise: 2, initiative: 4, weapon: hunting rifle}
      - {str: 10, agl: 6, con: 9, skill: 5, initiative: 3, weapon: machine gun}
  alley:
    range: 25
    team: [{grade: experienced, weapon: revolver}, {grade: novice, weapon: smg, count: 2}]
  across a valley:
    range: 150
    team: [{template: elite}, {template: experienced, count: 2}]
  point blank:
    range: 15
    team: [{template: player, count: 2}]
ugm:
  crews:
    team:
      - {upp: 7A8B96, skills: Pistol-2, weapon: Pistol, armour: cloth, range: long}
      - {upp: B79675, skills: Shotgun-1, weapons: [Shotgun, Cutlass], armour: jack, range: long}
uwom:
  war bands:
    team: [{template: chief, weapons: [spear, crossbow, sword]}, {template: bandit, count: 3}]
  beasts:
    options: {mode: pools}
    team: [{template: ogre}, {template: wolf, count: 2}]
fifth:
  watch:
    team: [{template: guard, count: 2}, {template: cutthroat, count: 2}]
  lair:
    team: [{template: ember drake}, {template: bone walker, count: 2}]
  cellar:
    map: |
      . . . . . . . .
      . . # . . # . .
      . . . . . . . .
    at: {red: [A1, A2, A3], blue: [H1, H2, H3]}
    team:
      - {template: player, weapons: [Sword, Bow]}
      - {template: player, weapons: [Fire bolt, Dagger]}
      - {template: player, weapons: Mace}
cepheus:
  patrols:
    team: [{template: marine}, {template: guard, count: 2}]
  brawl:
    options: {range: close}
    team: [{template: thug, count: 2}, {skills: Slashing Weapons-2, weapons: Cutlass}]
  warehouse floor:
    map: |
      . . . . . . . .
      . . # . . # . .
      . . . . . . . .
    at: {red: [A1, A3], blue: [H1, H3]}
    team: [{template: guard}, {skills: Shotgun-1, armour: 3, weapons: [Shotgun, Knife]}]
