"""The `hard` bot. It shares the staff and the simpler jobs of `normal`, and has its own economy and war."""
