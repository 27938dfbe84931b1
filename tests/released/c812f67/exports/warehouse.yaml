name: Warehouse twelve
rules: ugm
units:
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
  - name: Foreman
    side: smugglers
    tactic: cautious
    upp: '777666'
    skills: {Pistol: 1}
    weapon:
      name: Pistol
      damage: 2D+1
      range_dm: {close: 1, short: 1, medium: -1, long: -4, very-long: none}
      armour_dm: {mesh: -1, cloth: -2, combat: -4}
      advantageous: {stat: DEX, value: 10, dm: 1}
    armour: mesh
    dex: 0
    end: 5
  - name: Thug 1
    side: smugglers
    upp: '868554'
    skills: {Blade: 1, Brawling: 1}
    weapon:
      name: Dagger
      skill: Blade
      damage: 1D+2
      range_dm: {close: 1, short: 0, medium: none, long: none, very-long: none}
      armour_dm: {jack: -1, mesh: -2, cloth: -2, combat: -5}
      size: small
    armour: jack
    dex: 0
    end: 1
  - name: Thug 2
    side: smugglers
    upp: '868554'
    skills: {Blade: 1, Brawling: 1}
    weapon:
      name: Dagger
      skill: Blade
      damage: 1D+2
      range_dm: {close: 1, short: 0, medium: none, long: none, very-long: none}
      armour_dm: {jack: -1, mesh: -2, cloth: -2, combat: -5}
      size: small
    armour: jack
    str: 2
  - name: Lookout
    side: smugglers
    notes: On the gantry, in shadow. Recon to find it is at −2.
    skills: {Rifle: 1}
    weapon:
      name: Rifle
      damage: 3D
      range_dm: {close: -3, short: 0, medium: 1, long: 0, very-long: -2}
      armour_dm: {mesh: -1, cloth: -2, combat: -4}
      required: {stat: DEX, value: 5, dm: -1}
      advantageous: {stat: DEX, value: 10, dm: 1}
