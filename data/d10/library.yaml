# Illustrative figures. The rules give only the gamma gun's degree and a commander's advantage.
templates:
  player: {op: 4}
  guard: {op: 2, weapon: 5}
  thug: {op: 1, weapon: 4, defence: 4, recon: 4, tiers: {recon: tertiary}}
  marine:
    op: [3, {name: Armour, points: 3, use: defence}]
    weapon: {gamma gun: 5, blade: 3}
    defence: 6
  sniper:
    op: [1, {name: Scope, points: 3, use: attack}]
    weapon: 6
    recon: 7
    tactic: cautious
  drone: {hp: 1, weapon: 4, recon: 7}
  commander:
    op: [2, {name: Own ship, points: 4, when: aboard}]
    weapon: 5
    defence: 6
  corvette:
    op: [3, {name: Screens, points: 3, use: defence, regain: 1}]
    weapon: 6
  raider: {op: 3, weapon: 6, defence: 6, can_cloak: true}
weapons:
  fists: {degree: 1}
  blade: {degree: 3}
  pistol: {degree: 4}
  gamma gun: {degree: 5}
  long rifle: {degree: 6}
  cannon: {degree: 8}
  grenade: {degree: 5, blast: 1, magazine: 1, spares: 2}
