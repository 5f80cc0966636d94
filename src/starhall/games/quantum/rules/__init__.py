"""The referee's side of the rules: whatever needs dice, or the secrets of more than one race."""
