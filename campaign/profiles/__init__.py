"""Each player's page, which every watcher of the campaign may see."""
