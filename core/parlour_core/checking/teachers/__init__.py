"""A teacher's own exercise or model solution, and the plan that follows from what a user chose."""
