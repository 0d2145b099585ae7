"""Understanding a table: where its header is, and which columns hold the texts and the labels."""
