"""What a league prints."""
