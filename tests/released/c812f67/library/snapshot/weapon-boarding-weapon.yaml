weapons:
  boarding weapon:
    skill: Pistol
    damage: 2D
    range_dm: {close: 1, short: 1, medium: -2, long: none, very-long: none}
    armour_dm: {cloth: -2, vacc suit: -1, combat: -4}
