"""The League tab."""
