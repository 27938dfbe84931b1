"""Sizes past which input is refused at once. All are far above real use."""

FILE_BYTES = 5_000_000
NODES = 200_000  # values in a YAML file, with its aliases expanded
NESTING = 30
UNITS = 1_000
SIDES = 100
REMINDERS = 200
SURVIVORS = 50  # that a campaign remembers
DICE = 1_000
SIDES_OF_A_DIE = 1_000
NUMBER = 1_000_000
NAME = 120
LINE = 10_000

WEIGHED = 16  # in a crowd, the most foes that a tactic chooses among
CROWD = 64  # on a map, more units than this are one
