"""Working out what make would do with a Makefile, without running anything: even make --dry-run runs commands."""
