round_seconds: 15
move: 25
