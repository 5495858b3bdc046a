"""Which of a league's teams and bowlers a sheet means, and what it says of them."""
