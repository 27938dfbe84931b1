specials_on:
  - {colour: violet, name: Minimal Casualties, d6: 6, d20: 20}
  - {colour: blue, name: Co-ordinated Strike, d6: 5, d20: 17}
  - {colour: green, name: Vanguard Action, d6: 4, d20: 13}
  - {colour: yellow, name: Free Move, d6: 3, d20: 10}
  - {colour: orange, name: Focus, d6: 2, d20: 7}
  - {colour: red, name: Weapon Check, d6: 1, d20: 1}

guard_bonus: 4       # violet's bonus to AC,
guard_rounds: 2      # for this round and the next
free_inches: 4       # yellow's movement
off_balance: -2      # a second red, for a figure with no weapon to lose
descending_base: 19  # with descending armour class, the d20 must reach this less AC
percent_per_pip: 5
search: 2            # ours: a d6 at or under this finds a hidden enemy
hp_per_hit_die: 4
least_damage: 1

# A scale changes these words, and no rule.
scales:
  personal: {attacks: attacks, defeated: defeated, weapon: weapon}
  tactical: {attacks: assaults, defeated: routed, weapon: heavy weapon}
  operational: {attacks: advances on, defeated: overrun, weapon: artillery}
  strategic: {attacks: campaigns against, defeated: conquered, weapon: arsenal}
