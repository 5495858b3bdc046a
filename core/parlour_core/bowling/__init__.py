"""A ten-pin bowling match between two teams."""
