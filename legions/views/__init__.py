"""The pages for legions and forces."""
