//! Go projects among Go's own tools.
