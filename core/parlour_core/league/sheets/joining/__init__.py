"""From entries to a league's teams, bowlers, line-ups and matches."""
