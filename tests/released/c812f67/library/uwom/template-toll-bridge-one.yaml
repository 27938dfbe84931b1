templates:
  toll-bridge one: {hd: 4, hp: 24, ac: 16, bonus: 4, chance: 60, damage: 1d8, hero: yes}
