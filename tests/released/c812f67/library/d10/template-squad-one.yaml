templates:
  squad one:
    op:
      - {points: 3}
      - {name: Armour, points: 3, use: defence}
    weapon: {gamma gun: 5, blade: 3}
    defence: 6
