templates:
  relay-station one:
    str: 8
    agl: 9
    con: 8
    skill: 6
    initiative: 6
    expertise: 1
    armour: {head: 1, chest: 1, abdomen: 1}
    weapon: {name: assault rifle, rof: 5, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 5, range: 50}
    skills: {Melee: 3}
