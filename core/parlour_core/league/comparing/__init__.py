"""How two copies of a league differ, and taking some of the differences."""
