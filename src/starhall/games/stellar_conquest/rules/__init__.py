"""The rules, a file to a chapter. Numbers such as 3.7.2 cite the rulebook, and SC-7 our rulings."""
