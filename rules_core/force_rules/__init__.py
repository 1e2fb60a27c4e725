"""What the games' `ForceRules` share: reading a force's file or chat text, checking an edit, and base classes."""
