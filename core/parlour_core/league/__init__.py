"""A bowling league. Only what was bowled and the rules are stored; the rest is derived."""
