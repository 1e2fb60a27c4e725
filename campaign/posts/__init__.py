"""Members' posts and battle reports, with their photographs."""
