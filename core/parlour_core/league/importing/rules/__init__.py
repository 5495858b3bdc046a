"""A new league's rules, proved by its sheet or asked for, and the figures of a sheet that the rules do not give."""
