"""Running other people's programs within limits."""
