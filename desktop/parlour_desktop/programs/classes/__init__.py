"""The page on which a class is marked."""
