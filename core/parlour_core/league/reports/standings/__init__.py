"""The standings: plain, and as the sheet for the wall with its parts."""
