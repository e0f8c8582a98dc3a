//! Python projects among Python's own tools.
