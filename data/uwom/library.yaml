# Illustrative figures, with ascending armour class. Take real ones from your host game.
templates:
  player: {hero: yes, hd: 2, hp: 12, ac: 14, bonus: 2, chance: 50}
  guard: {hd: 1, hp: 6, ac: 15, bonus: 1, chance: 40}
  fighter: {hero: yes, hd: 4, hp: 24, ac: 16, bonus: 4, chance: 60, damage: 1d8}
  scout: {hero: yes, hd: 3, hp: 15, ac: 14, bonus: 3, chance: 55}
  brawler: {hero: yes, hd: 3, hp: 18, ac: 12, bonus: 3, chance: 65, damage: 1d4, unarmed: yes}
  commoner: {hd: 0, hp: 3, ac: 10, chance: 25, damage: 1d4}
  soldier: {hd: 1, hp: 6, ac: 14, bonus: 1, chance: 40}
  bandit: {hd: 1, hp: 5, ac: 12, bonus: 1, chance: 35}
  veteran: {hd: 2, hp: 11, ac: 15, bonus: 2, chance: 50, damage: 1d8}
  chief: {hero: yes, hd: 3, hp: 17, ac: 14, bonus: 3, chance: 55, damage: 1d8}
  wolf: {hd: 2, hp: 9, ac: 12, bonus: 2, chance: 40, unarmed: yes}
  ogre: {hd: 4, hp: 22, ac: 14, bonus: 4, chance: 45, damage: 1d10}
weapons:
  dagger: {damage: 1d4}
  sword: {damage: 1d8}
  spear: {damage: 1d6}
  bow: {damage: 1d6, magazine: 20}
  crossbow: {damage: 1d10, magazine: 1}
  fire flask: {damage: 1d8, blast: 1}
