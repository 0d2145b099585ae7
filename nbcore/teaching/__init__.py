"""The arithmetic laid out for people: the worked calculation, the slip finder and the exercises."""
