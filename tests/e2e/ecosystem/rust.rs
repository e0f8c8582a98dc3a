//! Rust projects among Rust's own tools.
