name: The Marigold
about: A boarding on a deck plan. The raiders have the cargo lock, and want the bridge.
rules: snapshot
map: |
  + + + +-+-+-+-+-+-+-+-+-+-+-+-+-+ + +
   _ _ _|. .|. .|. . .|. . # #|. #|_ _
  + +-+-+ + + + + + + + + + + + + +-+-+
   _|. .|. .|. .|. # .|. . . .D. . . #|
  +-+ + +-+D+D+-+ + + + + + + + + + + +
  |# . .|. . . . . . .|. # . .|. # . #|
  + + + + +-+-+-+-+-+-+ + + + + + + + +
  |. . .I. . . . . . .I. . . .|. # . .|
  + + + +-+D+-+-+d+-+-+ + + + + + + + +
  |# . .|. . .|. . . .|. . # .I. . . #|
  +-+ + + + + + + + + + + + + + + + + +
   _|. .|. # .|# . . .D. . . .|. . . #|
  + +-+-+ + + + + + + +-+h+-+-+ + +-+-+
   _ _ _|. . .|# # . .|. . . .|. #|_ _
  + + + +-+-+-+-+-+-+-+-+h+-+-+-+-+ + +
rooms: {B3: Bridge, G5: Galley, K2: Hold, P2: Drives}
units:
  - name: Imre
    side: crew
    at: C4
    facing: e
    upp: 7A9A98
    initiative: 1
    skills: Pistol-2, Pilot-2
    weapon: SMG
    armour: cloth
  - name: Tamsin
    side: crew
    at: H3
    facing: w
    upp: 999776
    initiative: 2
    skills: Shotgun-2, Blade-1, Steward-1
    weapons: [{name: Shotgun, magazine: 6, spares: 1}, Cutlass]
    armour: cloth
  - name: Joss
    side: crew
    at: Q4
    facing: w
    upp: A89765
    initiative: 3
    skills: Rifle-2, Engineering-2
    weapon: Autorifle
    armour: cloth
  - {template: boarder, name: Raider, side: raiders, count: 2, at: L7, facing: n, initiative: 6}
  - {template: corsair, name: Kaeg, side: raiders, at: N7, facing: n, initiative: 5}
