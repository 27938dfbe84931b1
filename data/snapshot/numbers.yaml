least_ap: 8
ap_per_initiative: 2
round_seconds: 10

snap_dm: -2
stealth_dm: -3  # against a sneaking or evading target

recon_ap: 8  # our own figure: the charts have no search

first_wound_ap: 8
# By the thirds of a characteristic that are lost. Each costs `ap` plus `dice` d6 in every round.
wound_tiers:
  - {name: wounded, thirds: 1, ap: 3, dice: 1}
  - {name: badly-wounded, thirds: 2, ap: 3, dice: 2}

blast_metres: 3  # of a grenade, on a map
