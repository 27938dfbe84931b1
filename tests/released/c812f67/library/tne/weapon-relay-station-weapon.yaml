weapons:
  relay-station weapon: {rof: 5, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 5, range: 50}
