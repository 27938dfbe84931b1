# What each means is in tracker/rules/d10/numbers.py, and under `tracker rules d10`.

ap_per_round: 2
cost: {attack: 1, recon: 1, cloak: 1, reload: 1}
move_cost: {sideways: 1, toward: 2, out_of_melee: 3, suppressed: 1, mp: 2, mp_into_melee: 1}

range_bonus: {melee: 3, 1: 2, 2: 1}
aware: 1
melee_ap: 1
allied_range: 1
unlisted_skill: 5

wounded: {at_hp: 2, ap: -1, attack_cost: 0, melee: 0, save: -1, secondary: 0, tertiary: -1}
critical: {at_hp: 1, ap: -1, attack_cost: 1, melee: -1, save: -2, secondary: -1, tertiary: -2}
suppression: {unshaken_on: 1, success: 1, failure: 2, melee: 2, recon: -1}

cover_ap: {planet: 1, space: 2}
quiet_rounds: {planet: 2, space: 1}
rounds_to_go_dark: 3
cloak_ap: 2
moved_bonus: 2
