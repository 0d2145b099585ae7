"""The lessons' figures. A lesson sends its own work, so nothing here touches the user's data unless it is asked to."""
