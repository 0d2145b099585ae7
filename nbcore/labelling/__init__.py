"""Labelling many rows: which predictions to trust, and which rows a person should look at."""
