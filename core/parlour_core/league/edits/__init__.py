"""Changes to a league: a league in, a league out."""
