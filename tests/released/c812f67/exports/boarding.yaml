name: Boarded
rules: snapshot
units:
  - name: Okoye
    side: crew
    conditions:
      - {name: dazed, dm: -1}
    upp: 8A9B97
    skills: {Pistol: 2, Pilot: 2, Leader: 1}
    weapon:
      name: Snub pistol
      skill: Pistol
      damage: 2D
      range_dm: {close: 1, short: 1, medium: -2, long: none, very-long: none}
      armour_dm: {cloth: -2, vacc suit: -1, combat: -4}
    armour: cloth
    dex: 3
    end: 2
    initiative: 1
    penalty: 11
  - name: Brandt
    side: crew
    upp: A8A675
    skills: {Rifle: 1, Engineering: 2, Brawling: 1}
    weapon:
      name: Autorifle
      skill: Rifle
      damage: 3D
      range_dm: {close: -3, short: -1, very-long: -2}
      armour_dm: {cloth: -1, vacc suit: -1, combat: -3}
      required: {stat: STR, value: 7, dm: -1}
      automatic: yes
    armour: cloth
    initiative: 4
  - name: Sefa
    side: crew
    upp: 7B7898
    skills: {Blade: 2, Medical: 2, Steward: 1}
    weapon:
      name: Cutlass
      skill: Blade
      damage: 2D+1
      armour_dm: {vacc suit: -1, combat: -4}
      size: large
    armour: cloth
    initiative: 3
  - name: Gvurr
    side: corsairs
    upp: '696764'
    skills: {Blade: 2, Pistol: 1}
    weapon:
      name: Cutlass
      skill: Blade
      damage: 2D+1
      armour_dm: {vacc suit: -1, combat: -4}
      size: large
    str: 0
    dex: 0
    end: 0
    initiative: 4
    species: vargr
    penalty: 8
  - name: Boarder 1
    side: corsairs
    upp: '878766'
    skills: {Carbine: 1, Vacc Suit: 1}
    weapon:
      name: Carbine
      damage: 2D+2
      range_dm: {close: -2, medium: 1, long: -1, very-long: -4}
      armour_dm: {cloth: -2, vacc suit: -1, combat: -3}
      advantageous: {stat: DEX, value: 10, dm: 1}
    armour: vacc suit
    str: 0
    dex: 0
    end: 0
    initiative: 5
    bulky: yes
    penalty: 8
  - name: Boarder 2
    side: corsairs
    upp: '878766'
    skills: {Carbine: 1, Vacc Suit: 1}
    weapon:
      name: Carbine
      damage: 2D+2
      range_dm: {close: -2, medium: 1, long: -1, very-long: -4}
      armour_dm: {cloth: -2, vacc suit: -1, combat: -3}
      advantageous: {stat: DEX, value: 10, dm: 1}
    armour: vacc suit
    dex: 0
    initiative: 5
    bulky: yes
    penalty: 12
  - name: Passenger
    side: corsairs
    notes: Their inside man, in stateroom 4.
    tactic: cautious
    upp: '887654'
    skills: {Blade: 1, Brawling: 1}
    weapon:
      name: Knife
      skill: Blade
      damage: 1D+1
      armour_dm: {vacc suit: -1, combat: -5}
      size: small
    initiative: 6
