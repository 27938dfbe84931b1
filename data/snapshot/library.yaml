# The weapons' values are our own, for illustration. They are not any rulebook's: put yours in
# library/snapshot/ in the data folder, under the same names, and they replace these.
weapons:
  Knife: {skill: Blade, damage: 1D+1, size: small, armour_dm: {vacc suit: -1, combat: -5}}
  Dagger: {skill: Blade, damage: 1D+2, size: small, armour_dm: {vacc suit: -1, combat: -5}}
  Cutlass: {skill: Blade, damage: 2D+1, size: large, armour_dm: {vacc suit: -1, combat: -4}}
  Grenade: {damage: 3D, blast: 2, magazine: 1, spares: 2}
  Snub pistol:
    skill: Pistol
    damage: 2D
    range_dm: {close: 1, short: 1, medium: -2, long: no, very-long: no}
    armour_dm: {cloth: -2, vacc suit: -1, combat: -4}
  Pistol:
    damage: 2D+1
    range_dm: {close: 1, short: 1, medium: -1, long: -4, very-long: no}
    armour_dm: &bullets {mesh: -1, cloth: -2, vacc suit: -1, combat: -4}
    advantageous: {stat: DEX, value: 10, dm: 1}
  Shotgun:
    slung: yes
    damage: 3D+1
    range_dm: {close: -2, short: 2, long: -5, very-long: no}
    armour_dm: {mesh: -2, cloth: -3, vacc suit: -2, combat: -5}
    required: {stat: STR, value: 5, dm: -1}
  SMG:
    damage: 2D+2
    automatic: yes
    range_dm: {close: -1, short: 2, long: -3, very-long: no}
    armour_dm: *bullets
  Rifle:
    slung: yes
    damage: 3D
    range_dm: {close: -3, medium: 1, very-long: -2}
    armour_dm: *bullets
    required: {stat: DEX, value: 5, dm: -1}
    advantageous: {stat: DEX, value: 10, dm: 1}
  Carbine:
    slung: yes
    damage: 2D+2
    range_dm: {close: -2, medium: 1, long: -1, very-long: -4}
    armour_dm: {cloth: -2, vacc suit: -1, combat: -3}
    advantageous: {stat: DEX, value: 10, dm: 1}
  Autorifle:
    slung: yes
    skill: Rifle
    damage: 3D
    automatic: yes
    range_dm: {close: -3, short: -1, very-long: -2}
    armour_dm: {cloth: -1, vacc suit: -1, combat: -3}
    required: {stat: STR, value: 7, dm: -1}

templates:
  guard: {upp: "777666", skills: Pistol-1, weapon: Snub pistol, armour: mesh}
  deckhand: {upp: "777766", skills: "Pistol-0, Mechanical-1", weapon: Snub pistol}
  hijacker: {upp: "887654", skills: "Blade-1, Brawling-1", weapon: Knife}
  boarder: {upp: "878766", skills: "Carbine-1, Vacc Suit-1", weapon: Carbine, armour: vacc suit, bulky: yes}
  corsair: {upp: "696764", skills: "Blade-2, Pistol-1", weapon: Cutlass, species: vargr}
  marine: {upp: "999777", skills: "Rifle-2, Blade-1", weapon: Autorifle, armour: combat, bulky: yes}
