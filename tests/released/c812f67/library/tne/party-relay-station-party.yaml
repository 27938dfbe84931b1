parties:
  relay-station party:
    - name: Imre
      side: team
      conditions:
        - {name: dazed, dm: -1}
      str: 8
      agl: 9
      con: 8
      skill: 6
      initiative: 6
      expertise: 1
      armour: {head: 1, chest: 1, abdomen: 1}
      weapon: {name: assault rifle, rof: 5, dam: 3, pen: 1-Nil, recoil: 2, burst_recoil: 5, range: 50}
      skills: {Melee: 3}
      wounds: {abdomen: 6, right-arm: 10, right-leg: 15}
      scratched: yes
    - name: Odile
      side: team
      agl: 10
      con: 7
      skill: 5
      initiative: 4
      expertise: 2
      armour: {chest: 1}
      weapon: {name: hunting rifle, dam: 4, pen: 2-3-Nil, recoil: 4, range: 70, scope: 3}
      skills: {Observation: 4}
    - name: Tam
      side: team
      str: 10
      con: 9
      skill: 5
      armour: {chest: 1, abdomen: 1}
      weapon: {name: machine gun, rof: 10, dam: 4, pen: 2-3-Nil, recoil: 1, burst_recoil: 5, range: 60}
