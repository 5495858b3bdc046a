"""Working out a league's rules from its own figures. Only `results` judges a rule; the rest merely proposes."""
