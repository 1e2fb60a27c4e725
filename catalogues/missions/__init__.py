"""The mission library: its pages, its editor, its pictures and the drawn map."""
