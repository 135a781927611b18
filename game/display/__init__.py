"""What a player may see of a round: the display objects of every page."""
