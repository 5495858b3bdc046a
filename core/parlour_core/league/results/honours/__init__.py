"""Who bowled best, what deserves applause, and who won the season."""
