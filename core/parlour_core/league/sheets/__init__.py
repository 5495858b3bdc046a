"""The old names of `importing`."""
