# The three action point charts: attack, movement and other.

cost:
  snap: 4
  aimed: 8
  snap-burst: 6
  aimed-burst: 12
  hand: 8
  draw-gun: 1
  draw-knife: 1
  draw-missile: 1
  draw-sword: 2
  draw-rifle: 2
  holster: 2
  sheathe-sword: 6
  sheathe-blade: 3
  throw-grenade: 2+4+1
  toss-grenade: 2+2
  turn: 1
  open-door: 2
  open-iris: 1+3
  open-hatch: 8
  through-portal: 1
  through-iris: 1
  through-hatch: 1
  zero-g-control: 6
  dive: 2
  drop: 1
  stand: 2
  crouch: 1
  standing-leap: 8
  running-leap: 10
  pick-up: 1
  signal: 1
  simple-command: 2
  complex-command: 8
  break-door: 6
  simple-control: 1
  complex-control: 6
  reload: 2
  push-to-cover: 1
  recon: 8  # our own figure: the charts have no search

blade_cost:
  lunge: {small: 2, large: 3}
  swing: {small: 4, large: 6}
  hurl: {small: 3, large: 6}
  parry: {small: 2, large: 3}

new_actions: {}

# `start`, then `ap` for each `metres` or part of it.
move:
  forward: {ap: 1, metres: 3}
  run: {ap: 2, metres: 8, species: {vargr: 10, kkree: 12}}
  sideways: {ap: 2, metres: 3}
  backward: {ap: 1, metres: 1}
  crawl: {ap: 1, metres: 1, prone: yes}
  roll: {ap: 1, metres: 1, prone: yes}
  stairs-up: {ap: 2, metres: 3}
  stairs-up-run: {ap: 3, metres: 6}
  stairs-down: {ap: 1, metres: 3}
  stairs-down-run: {ap: 2, metres: 8}
  ladder-up: {ap: 8, metres: 2}
  ladder-down: {ap: 6, metres: 2}
  ladder-slide: {ap: 1, metres: 1}
  zero-g-crawl: {ap: 4, metres: 2, prone: yes}
  zero-g-leap: {start: 3, ap: 2, metres: 3}
  zero-g-walk: {ap: 6, metres: 3}
stealth: 3

attack:
  snap: {snap: yes}
  aimed: {shots: 1}
  snap-burst: {snap: yes, shots: 2}
  aimed-burst: {shots: 2}
  hand: {shots: 1}
  lunge: {snap: yes, parried: yes}
  swing: {parried: yes}
  hurl: {shots: 1}

# `metres` is our own figure for the leaps and the toss.
action:
  draw-gun: {does: draws a gun}
  draw-knife: {does: draws a knife}
  draw-missile: {does: draws a missile}
  draw-sword: {does: draws a sword}
  draw-rifle: {does: draws a slung rifle}
  holster: {does: holsters a gun}
  sheathe-sword: {does: sheathes a sword}
  sheathe-blade: {does: sheathes a blade}
  throw-grenade: {grenade: yes, does: arms and throws a grenade}
  toss-grenade: {grenade: yes, metres: 6, does: arms and tosses a grenade close by}
  turn: {does: "turns 90°"}
  open-door: {does: opens a door}
  open-iris: {does: opens an iris or powered door}
  open-hatch: {does: opens a hatch}
  through-portal: {moves: yes, does: passes a doorway}
  through-iris: {bulky: 2, moves: yes, does: passes an iris or powered door}
  through-hatch: {bulky: 3, moves: yes, does: passes a hatch}
  zero-g-control: {die: 6, does: regains control in zero G}
  dive: {takes_all: yes, evades: yes, metres: 2, posture: prone, does: dives to cover within 2 m}
  drop: {posture: prone, does: drops prone}
  stand: {posture: standing, does: stands up}
  crouch: {posture: crouching, does: crouches}
  standing-leap: {moves: yes, metres: 3, does: leaps from a standstill}
  running-leap: {moves: yes, metres: 6, does: leaps from a run}
  pick-up: {die: 6, abort: 1, does: picks up an object}
  signal: {does: gives a signal}
  simple-command: {does: gives a one-word command}
  complex-command: {does: gives a command of up to six words}
  break-door: {does: tries to break down a door}
  simple-control: {does: works a simple control}
  complex-control: {die: 6, does: works a complex control}
  reload: {die: 2, does: reloads}
  push-to-cover: {die: 3, pushes: yes, metres: 1, does: pushes someone to cover within 1 m}
