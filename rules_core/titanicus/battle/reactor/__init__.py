"""The plasma reactor: pushing it, its heat and its overload."""
