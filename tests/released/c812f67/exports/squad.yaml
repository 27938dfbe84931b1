name: The pump house
rules: d10
options: {offing: 5, terrain_multiplier: yes}
map: |
  . . . . # . . . .
   . . 8 . # . . 8 .
  . . . . . . . . #
   . . 8 . . . 8 . #
  . . . . . . . . .
   . ~ ~ . # # . . 8
  . . ~ . . . . . .
units:
  - name: Reyes
    side: squad
    conditions:
      - {name: dazed, dm: -1}
    op:
      - {points: 3}
      - {name: Armour, points: 3, use: defence}
    weapon: {gamma gun: 5, blade: 3}
    defence: 6
    at: C4
  - name: Okoro
    side: squad
    op:
      - {points: 3}
      - {name: Dug in, points: 2, use: defence, when: in cover}
    at: C2
  - name: Lin
    side: squad
    tactic: cautious
    op:
      - {points: 1}
      - {name: Scope, points: 3, use: attack}
    weapon: 6
    recon: 7
    at: B5
  - {name: Warden, side: garrison, op: 3, at: H4}
  - {name: Sentry 1, side: garrison, op: 2, at: G4}
  - {name: Sentry 2, side: garrison, op: 2, at: H2}
  - {name: Drone, side: garrison, hp: 1, weapon: 4, recon: 7, at: I6}
