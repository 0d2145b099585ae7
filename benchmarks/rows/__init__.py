"""One module for each kind of measurement. Each has `measure(lab) -> Report`."""
