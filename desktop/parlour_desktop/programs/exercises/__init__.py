"""Write an exercise: the teacher's page."""
