"""Tables that can be sorted, copied and typed into."""
