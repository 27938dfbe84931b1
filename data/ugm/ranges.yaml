# For units that have squares: the far edge of each range band in metres. Past them is very-long.
bands: {close: 1.5, short: 5, medium: 50, long: 250}
move: 25  # metres in a UGM turn, on a map
