"""Dues, prizes and the treasurer's book."""
