"""What a league stores. Each value checks itself when it is made."""
