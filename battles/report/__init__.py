"""Battle reports, their public links, and stepping through a battle."""
