"""Files as they were handed over, unpacked and turned into text."""
