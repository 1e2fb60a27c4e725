"""Experience, battle honours and death, as Titan Legions (1994) gives them. Every game uses these."""
