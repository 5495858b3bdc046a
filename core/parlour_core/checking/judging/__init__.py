"""From runs to marks: what each run shows, each distinct fault shrunk, and the share of each group that is earned."""
