rules: d10
about: A third AP each round, a natural 1 does 3 damage, and the badly hurt hit more often.

# World rules, by the names that `o` lists in the app.
options:
  ap_per_round: 3

# Each says when it applies, and what it does. `tracker rules d10` lists the words.
traits:
  weak spot:
    for: everyone
    when: deals damage
    if: natural is 1
    do: at least 3
  last stand:
    for: everyone
    when: attacks
    if: hp is 1 and max_hp > 1
    do: add 2
