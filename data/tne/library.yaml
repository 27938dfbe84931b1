# The weapons' values are our own, for illustration, and not the rulebook's.
weapons:
  pistol: {rof: SA, dam: 2, pen: Nil, recoil: 3, range: 12, handgun: true}
  revolver: {rof: SA, dam: 3, pen: 2-Nil, recoil: 4, range: 14, handgun: true}
  smg: {name: SMG, rof: 5, dam: 2, pen: Nil, recoil: 1, burst_recoil: 3, range: 25}
  carbine: {rof: 3, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 3, range: 40}
  assault rifle: {rof: 5, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 5, range: 50}
  gauss rifle:
    {rof: 5, dam: 4, pen: 1-2-Nil, recoil: 2, burst_recoil: 4, range: 70, smart_link: true}
  hunting rifle: {rof: SA, dam: 4, pen: 2-3-Nil, recoil: 4, range: 70, scope: 3}
  machine gun: {rof: 10, dam: 4, pen: 2-3-Nil, recoil: 1, burst_recoil: 5, range: 60}
  shotgun: {rof: SA, dam: 4, pen: Nil, recoil: 4, range: 20, shotgun: true}
  auto shotgun: {rof: 3, dam: 4, pen: Nil, recoil: 3, burst_recoil: 6, range: 20, shotgun: true}
  knife: {melee: true, dam: 1}
  cutlass: {melee: true, dam: 2, pen: 2}
  grenade: {dam: 3, pen: 1, range: 10, blast: 2, magazine: 1, spares: 2}
  mortar: {dam: 5, pen: 1, range: 200, blast: 4}

# The grades are the house rules'; what each carries is our choice.
templates:
  player: {str: 7, agl: 7, con: 7, skill: 6, initiative: 4, weapon: assault rifle}
  guard: {grade: experienced, weapon: pistol, armour: {chest: 1}}
  novice: {grade: novice, weapon: pistol}
  experienced: {grade: experienced, weapon: carbine}
  veteran: {grade: veteran, weapon: assault rifle, armour: {chest: 1, abdomen: 1}}
  elite: {grade: elite, weapon: gauss rifle, armour: {head: 1, chest: 2, abdomen: 2}}
  hound: {grade: veteran, body: multiped}
