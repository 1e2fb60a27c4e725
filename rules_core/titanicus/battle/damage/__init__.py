"""What hits do once they are past the shields, and moving a terminal's markers by hand."""
