"""The chances of fights and of exploring, from the rules' own tables and what one seat knows."""
