"""What a league's members decide: its rules, its fees and its prizes, each declared once."""
