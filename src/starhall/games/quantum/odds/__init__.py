"""What a race can expect of the dice, from its own knowledge and its guesses."""
