"""What every tab is made from."""
