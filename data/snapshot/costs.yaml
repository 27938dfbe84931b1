# The three action point charts: attack, movement and other.

# `attack TARGET MODE`. A blade's cost depends on its size. `snap` takes the snap DM.
attacks:
  snap: {ap: 4, snap: true}
  aimed: {ap: 8}
  snap-burst: {ap: 6, snap: true, shots: 2}
  aimed-burst: {ap: 12, shots: 2}
  hand: {ap: 8}
  lunge: {blade: {small: 2, large: 3}, snap: true, parried: true}
  swing: {blade: {small: 4, large: 6}, parried: true}
  hurl: {blade: {small: 3, large: 6}}
parry: {small: 2, large: 3}

# `move MODE DISTANCE`: `start`, then `ap` for each `metres` or part of it. One that is
# `prone` needs no standing up first.
moves:
  forward: {ap: 1, metres: 3}
  run: {ap: 2, metres: 8, species: {vargr: 10, kkree: 12}}
  sideways: {ap: 2, metres: 3}
  backward: {ap: 1, metres: 1}
  crawl: {ap: 1, metres: 1, prone: true}
  roll: {ap: 1, metres: 1, prone: true}
  stairs-up: {ap: 2, metres: 3}
  stairs-up-run: {ap: 3, metres: 6}
  stairs-down: {ap: 1, metres: 3}
  stairs-down-run: {ap: 2, metres: 8}
  ladder-up: {ap: 8, metres: 2}
  ladder-down: {ap: 6, metres: 2}
  ladder-slide: {ap: 1, metres: 1}
  zero-g-crawl: {ap: 4, metres: 2, prone: true}
  zero-g-leap: {start: 3, ap: 2, metres: 3}
  zero-g-walk: {ap: 6, metres: 3}
stealth: 3  # times the cost, for sneaking or evading

# `act NAME`: the sum of `ap`, plus a `die` of so many sides. One that `moves` can be sneaked.
# `does` is its wording in the list and the log. On a map, `metres` is how far it carries: our own
# figure for the leaps and the toss.
actions:
  # The attack chart
  draw-gun: {ap: [1], does: draws a gun}
  draw-knife: {ap: [1], does: draws a knife}
  draw-missile: {ap: [1], does: draws a missile}
  draw-sword: {ap: [2], does: draws a sword}
  draw-rifle: {ap: [2], does: draws a slung rifle}
  holster: {ap: [2], does: holsters a gun}
  sheathe-sword: {ap: [6], does: sheathes a sword}
  sheathe-blade: {ap: [3], does: sheathes a blade}
  throw-grenade: {ap: [2, 4, 1], grenade: true, does: arms and throws a grenade}
  toss-grenade: {ap: [2, 2], grenade: true, metres: 6, does: arms and tosses a grenade close by}
  # The movement chart
  turn: {ap: [1], does: turns 90°}
  open-door: {ap: [2], does: opens a door}
  open-iris: {ap: [1, 3], does: opens an iris or powered door}
  open-hatch: {ap: [8], does: opens a hatch}
  through-portal: {ap: [1], moves: true, does: passes a doorway}
  through-iris: {ap: [1], bulky: 2, moves: true, does: passes an iris or powered door}
  through-hatch: {ap: [1], bulky: 3, moves: true, does: passes a hatch}
  zero-g-control: {ap: [6], die: 6, does: regains control in zero G}
  dive: {ap: [2], takes_all: true, evades: true, metres: 2, posture: prone, does: dives to cover within 2 m}
  drop: {ap: [1], posture: prone, does: drops prone}
  stand: {ap: [2], posture: standing, does: stands up}
  crouch: {ap: [1], posture: crouching, does: crouches}
  standing-leap: {ap: [8], moves: true, metres: 3, does: leaps from a standstill}
  running-leap: {ap: [10], moves: true, metres: 6, does: leaps from a run}
  # The other chart
  pick-up: {ap: [1], die: 6, abort: 1, does: picks up an object}
  signal: {ap: [1], does: gives a signal}
  simple-command: {ap: [2], does: gives a one-word command}
  complex-command: {ap: [8], does: gives a command of up to six words}
  break-door: {ap: [6], does: tries to break down a door}
  simple-control: {ap: [1], does: works a simple control}
  complex-control: {ap: [6], die: 6, does: works a complex control}
  reload: {ap: [2], die: 2, does: reloads}
  push-to-cover: {ap: [1], die: 3, pushes: true, metres: 1, does: pushes someone to cover within 1 m}
