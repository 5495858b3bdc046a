"""The Mapmakers tab."""
