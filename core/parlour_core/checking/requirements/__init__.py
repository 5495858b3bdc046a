"""What an exercise demands of a program's source, and how that is read. tree-sitter is imported on use."""
