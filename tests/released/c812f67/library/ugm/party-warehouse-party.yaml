parties:
  warehouse party:
    - name: Ilse
      side: crew
      conditions:
        - {name: dazed, dm: -1}
      upp: 7A8B96
      skills: {Pistol: 2, Pilot: 2, Streetwise: 1}
      weapon:
        name: Pistol
        damage: 2D+1
        range_dm: {close: 1, short: 1, medium: -1, long: -4, very-long: none}
        armour_dm: {mesh: -1, cloth: -2, combat: -4}
        advantageous: {stat: DEX, value: 10, dm: 1}
      armour: cloth
      str: 3
      dex: 4
      end: 5
    - name: Marek
      side: crew
      upp: B79675
      skills: {Shotgun: 1, Mechanical: 2, Brawling: 1}
      weapon:
        name: Shotgun
        damage: 3D+1
        range_dm: {close: -2, short: 2, medium: 0, long: -5, very-long: none}
        armour_dm: {mesh: -2, cloth: -3, combat: -5}
        required: {stat: STR, value: 5, dm: -1}
      armour: jack
    - name: Doc
      side: crew
      upp: 586DC8
      skills: {Medical: 3, Computer: 1, Pistol: 0}
      weapon:
        name: Pistol
        damage: 2D+1
        range_dm: {close: 1, short: 1, medium: -1, long: -4, very-long: none}
        armour_dm: {mesh: -1, cloth: -2, combat: -4}
        advantageous: {stat: DEX, value: 10, dm: 1}
