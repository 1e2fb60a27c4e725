"""The lock and the seal on lists, which the other features ask before they change or show one."""
