rules: d10
about: Hurried shots go wide, and a side that has lost half its number keeps its head down.

# World rules, by the names that `o` lists in the app.
options:
  followup_penalty: 1

# Each says when it applies, and what it does. `tracker rules d10` lists the words.
traits:
  shaken:
    for: everyone
    when: ally falls
    if: side_down * 2 >= side_size
    limit: once a fight
    do: suppress
