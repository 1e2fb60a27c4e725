"""What can be read off a Titan or a banner: its tracks, its weapons and whether it has acted."""
