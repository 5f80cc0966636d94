"""The `hard` bot. It shares the helm and the simpler jobs of `normal`, and plans its own growth and war."""
