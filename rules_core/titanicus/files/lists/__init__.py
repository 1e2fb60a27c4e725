"""Reads a list in any layout of text, by what the catalogue says that its words can be."""
