"""Other people's spreadsheets. `reading.py` has the stages in order; each takes frozen values and gives new ones."""
