"""Many games at once: simulation, and the conformance suite."""
