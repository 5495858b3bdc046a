"""What follows from a league's scores and rules. Each figure carries its reason."""
