"""The rules, a file to a chapter. `fleets`, `systems` and `tables` keep the books for the rest."""
