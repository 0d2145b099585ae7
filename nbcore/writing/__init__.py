"""Labelled spreadsheets and reports."""
