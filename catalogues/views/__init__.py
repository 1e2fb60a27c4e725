"""The pages for catalogues and their cards."""
