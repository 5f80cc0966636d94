"""The rules, as steps and actions. `sequence` gives the order of play."""
