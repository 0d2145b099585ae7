"""Naive Bayes text classification that shows its working."""
