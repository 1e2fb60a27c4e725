"""What the organiser's pages and the API share: the round's state, previews, stalls and pinned cards."""
