"""What every path shares: estimates as exact ratios, and a prediction with its calibrated confidence."""
