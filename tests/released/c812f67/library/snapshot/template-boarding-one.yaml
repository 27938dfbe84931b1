templates:
  boarding one:
    upp: 8A9B97
    skills: {Pistol: 2, Pilot: 2, Leader: 1}
    weapon:
      name: Snub pistol
      skill: Pistol
      damage: 2D
      range_dm: {close: 1, short: 1, medium: -2, long: none, very-long: none}
      armour_dm: {cloth: -2, vacc suit: -1, combat: -4}
    armour: cloth
    initiative: 1
