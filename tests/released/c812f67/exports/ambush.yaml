name: Dock ambush
rules: d10
units:
  - name: Ana
    side: crew
    conditions:
      - {name: dazed, dm: -1}
    op: 4
    identified: yes
  - {name: Bo, side: crew, op: 5, defence: 6, identified: yes}
  - {name: Cy, side: crew, op: 3, weapon: 6, recon: 7, identified: yes}
  - name: Guard 1
    side: security
    hp: 2
    max_hp: 3
    op:
      - {points: 0, full: 2}
    identified: yes
  - {name: Guard 2, side: security, op: 2, identified: yes}
  - {name: Guard 3, side: security, op: 2, identified: yes}
  - {name: Guard 4, side: security, op: 2, identified: yes}
