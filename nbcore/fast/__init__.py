"""Quick ways to the answers of naive_bayes.py. tests/fast holds each of them to that file."""
