"""A force in other formats than its own file: text for a chat."""
