"""The window of Parlour. It shows the core's games and holds no rule of its own."""
