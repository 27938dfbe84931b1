name: Relay station
rules: tne
range: 70
units:
  - name: Imre
    side: team
    conditions:
      - {name: dazed, dm: -1}
    str: 8
    agl: 9
    con: 8
    skill: 6
    initiative: 6
    expertise: 1
    armour: {head: 1, chest: 1, abdomen: 1}
    weapon: {name: assault rifle, rof: 5, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 5, range: 50}
    skills: {Melee: 3}
    wounds: {abdomen: 6, right-arm: 10, right-leg: 15}
    scratched: yes
  - name: Odile
    side: team
    agl: 10
    con: 7
    skill: 5
    initiative: 4
    expertise: 2
    armour: {chest: 1}
    weapon: {name: hunting rifle, dam: 4, pen: 2-3-Nil, recoil: 4, range: 70, scope: 3}
    skills: {Observation: 4}
  - name: Tam
    side: team
    str: 10
    con: 9
    skill: 5
    armour: {chest: 1, abdomen: 1}
    weapon: {name: machine gun, rof: 10, dam: 4, pen: 2-3-Nil, recoil: 1, burst_recoil: 5, range: 60}
  - name: Chief
    side: raiders
    grade: veteran
    str: 7
    agl: 7
    con: 7
    skill: 6
    asset: 13
    initiative: 4
    unarmed: 4
    armour: {chest: 1, abdomen: 1}
    weapon: {name: assault rifle, rof: 5, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 5, range: 50}
    wounds: {right-arm: 32}
  - name: Raider 1
    side: raiders
    grade: experienced
    skill: 5
    asset: 11
    unarmed: 3
    weapon: {name: carbine, rof: 3, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 3, range: 40}
  - name: Raider 2
    side: raiders
    grade: experienced
    skill: 5
    asset: 11
    unarmed: 3
    weapon: {name: carbine, rof: 3, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 3, range: 40}
  - name: Hound
    side: raiders
    grade: veteran
    str: 7
    agl: 7
    con: 7
    skill: 6
    asset: 13
    initiative: 4
    unarmed: 4
    body: multiped
    wounds: {chest: 46, forequarter: 22}
    dead: yes
  - name: Lookout
    side: raiders
    hidden: yes
    grade: novice
    skill: 3
    asset: 9
    initiative: 1
    weapon: {name: shotgun, dam: 4, recoil: 4, range: 20, shotgun: yes}
