"""Close combat: moving into contact, fights, close combat weapons and boarding."""
