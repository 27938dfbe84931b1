weapons:
  warehouse weapon:
    damage: 2D+1
    range_dm: {close: 1, short: 1, medium: -1, long: -4, very-long: none}
    armour_dm: {mesh: -1, cloth: -2, combat: -4}
    advantageous: {stat: DEX, value: 10, dm: 1}
