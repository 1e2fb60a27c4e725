"""What the apps share for their pages and API."""
