"""From the cells of a file to an entry for each bowler's night."""
