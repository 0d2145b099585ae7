"""What a file leaves unsaid: which table is the data, where its header is, and which columns are text and label."""
