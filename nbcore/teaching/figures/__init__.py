"""The numbers behind the lessons' figures, one module for each idea."""
