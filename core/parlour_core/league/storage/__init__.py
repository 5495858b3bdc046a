"""The league file, its upgrades, and the rules file."""
