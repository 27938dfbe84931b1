parties:
  ambush party:
    - name: Ana
      side: crew
      conditions:
        - {name: dazed, dm: -1}
      op: 4
      identified: yes
    - {name: Bo, side: crew, op: 5, defence: 6, identified: yes}
    - {name: Cy, side: crew, op: 3, weapon: 6, recon: 7, identified: yes}
