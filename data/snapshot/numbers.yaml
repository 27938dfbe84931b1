# What each means is in tracker/rules/snapshot/numbers.py, and under `tracker rules snapshot`.

least_ap: 8
ap_per_initiative: 2
round_seconds: 10

snap_dm: -2
stealth_dm: -3

first_wound: {ap: 8, up_to: none}
wound_tiers:
  - {name: wounded, thirds: 1, ap: 3, dice: 1}
  - {name: badly-wounded, thirds: 2, ap: 3, dice: 2}
knockdown_rounds: 2
waking: {limit: 2, harder: 2}

blast_metres: 3
