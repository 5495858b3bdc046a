"""The tabs, in order. Each is a package here whose module `tab` has `TAB`, with an icon of the same name."""

GAMES = ("bowling", "cards", "mapmakers", "league", "programs")
