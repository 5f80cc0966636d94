"""Page parts that all games share."""
