"""The application: its window, menus, help and faults."""
