# Shared with Snapshot. What each means is in tracker/rules/shared/traveller/numbers.py.

success: 8
high_ability: {stat: 13, less: 10}
recon: {skill: Recon, stat: INT, dm: 0}  # our own task

difficulties:
  easy: 4
  routine: 2
  standard: 0
  difficult: -2
  challenging: -4
  formidable: -6
  insane: -8
  impossible: -10

# Our own choices. A skill that is not here is asked about the first time.
governs:
  Brawling: STR
  Air/Raft: DEX
  ATV: DEX
  Blade: DEX
  Gunnery: DEX
  Pilot: DEX
  Pistol: DEX
  Rifle: DEX
  Shotgun: DEX
  Vacc Suit: DEX
  Zero-G: DEX
  Forgery: INT
  Gambling: INT
  Jack-o-T: INT
  Recon: INT
  Streetwise: INT
  Tactics: INT
  Admin: EDU
  Computer: EDU
  Electronics: EDU
  Engineering: EDU
  Mechanical: EDU
  Medical: EDU
  Navigation: EDU
  Bribery: SOC
  Carousing: SOC
  Leader: SOC
  Steward: SOC
  Survival: END

bands: {close: 1.5, short: 5, medium: 50, long: 250}
unarmed: 1D
recovery: 50
protection: {}
