parties:
  toll-bridge party:
    - name: Maren
      side: party
      conditions:
        - {name: dazed, dm: -1}
      hd: 4
      hp: 24
      ac: 16
      bonus: 4
      chance: 60
      damage: 1d8
      hero: yes
    - {name: Ivo, side: party, hd: 3, hp: 15, ac: 14, bonus: 3, chance: 55, hero: yes}
    - {name: Spear 1, side: party, hd: 0, hp: 3, chance: 25, damage: 1d4, leader: Maren}
    - {name: Spear 2, side: party, hd: 0, hp: 3, chance: 25, damage: 1d4, leader: Maren}
    - {name: Spear 3, side: party, hd: 0, hp: 3, chance: 25, damage: 1d4, leader: Maren}
