"""What weapon traits do. `table.py` lists them all, and is where to add one."""
