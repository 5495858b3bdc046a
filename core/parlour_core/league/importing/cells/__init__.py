"""What a single cell or title of a sheet says, and where it stands."""
