"""Alice and Bob's card matching game."""
