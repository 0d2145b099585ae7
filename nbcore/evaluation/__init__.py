"""What held-out predictions say about a model: metrics, curves, reliability and paired tests."""
