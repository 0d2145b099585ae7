"""The dataset: a table's rows as labelled documents, the user's edits, and the account of both."""
