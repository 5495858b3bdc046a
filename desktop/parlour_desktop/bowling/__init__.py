"""The Bowling tab."""
