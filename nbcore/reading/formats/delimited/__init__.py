"""CSV, TSV, typed lines and cells pasted from a spreadsheet."""
