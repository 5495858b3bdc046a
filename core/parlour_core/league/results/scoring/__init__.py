"""From one match's scores to its points: averages, handicaps, totals and awards, each with its reason."""
