"""One package per game. The catalog finds each through its entry point."""
