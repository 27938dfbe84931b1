name: The old kiln
about: Something has made its nest where the bricks were fired, and it has found helpers.
rules: fifth
units:
  - name: Brand
    side: party
    hero: yes
    hp: 31
    ac: 17
    str: 16
    con: 15
    saves: str 5, con 4
    weapons: Sword, Bow
  - name: Wren
    side: party
    hero: yes
    hp: 24
    ac: 15
    dex: 17
    saves: dex 5
    weapons: [{name: Bow, bonus: 5, damage: 1d6+3, type: piercing, extra: 1d6, range: 80, long: 320}, Dagger]
  - {name: Ysolde, side: party, hero: yes, hp: 26, ac: 16, con: 14, wis: 16, weapons: Mace}
  - {template: ember drake, name: Drake, side: foes}
  - {template: bone walker, side: foes, count: 2}
