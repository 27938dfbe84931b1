parties:
  boarding party:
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
