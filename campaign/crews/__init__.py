"""Crews in a campaign: service records, the after-battle page, pictures and the chapters of their careers."""
