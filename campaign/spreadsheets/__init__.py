"""Results and crews as spreadsheets, in and out. Start with `services`."""
