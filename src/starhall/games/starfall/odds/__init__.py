"""The exact chances of what hangs on dice, worked out from the tables."""
