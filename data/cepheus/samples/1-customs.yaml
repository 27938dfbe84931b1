name: Customs shed
about: A search of the cargo turns up more than it should. The crew is ready, and the guards are not.
rules: cepheus
units:
  - name: Rhea
    side: crew
    upp: 79A8C6
    skills: Slug Rifle-2, Piercing Weapons-0
    armour: 3
    weapons: Rifle, Knife
    ready: yes
  - {name: Osk, side: crew, upp: B79675, skills: "Slashing Weapons-2, Slug Pistol-0", armour: 3, weapons: "Cutlass, Revolver"}
  - {name: Doc, side: crew, upp: 586DC8, skills: "Medicine-3, Slug Pistol-1", weapons: Pistol, cover: half}
  - {name: Sergeant, side: customs, template: marine, armour: 4, tactic: cautious}
  - {template: guard, side: customs, count: 2}
  - {template: thug, name: Stevedore, side: customs}
