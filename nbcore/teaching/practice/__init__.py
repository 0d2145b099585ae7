"""Exercises made from a seed, and the checking of each step."""
