"""The page that corrects an earlier entry."""
