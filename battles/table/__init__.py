"""The live page that players use at the table."""
