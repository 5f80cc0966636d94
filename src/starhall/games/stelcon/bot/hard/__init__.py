"""The `hard` bot, which plans a whole turn at once and weighs what can follow it."""
