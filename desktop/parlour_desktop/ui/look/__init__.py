"""How everything is drawn: colours, sizes, icons and painted text."""
