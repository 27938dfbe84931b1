parties:
  squad party:
    - name: Reyes
      side: squad
      conditions:
        - {name: dazed, dm: -1}
      op:
        - {points: 3}
        - {name: Armour, points: 3, use: defence}
      weapon: {gamma gun: 5, blade: 3}
      defence: 6
    - name: Okoro
      side: squad
      op:
        - {points: 3}
        - {name: Dug in, points: 2, use: defence, when: in cover}
    - name: Lin
      side: squad
      tactic: cautious
      op:
        - {points: 1}
        - {name: Scope, points: 3, use: attack}
      weapon: 6
      recon: 7
