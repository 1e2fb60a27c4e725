"""The pages that a player shows to friends: a Titan's and a legion's, with their pictures, words and links."""
