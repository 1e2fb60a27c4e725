"""What hits do to a unit: defences, locations, damage tables, casualties and repairs."""
