"""Compares a catalogue with the community's BattleScribe data (BSData/adeptus-titanicus)."""
