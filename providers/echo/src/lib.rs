//! A provider for tests that serves any schema by echoing inputs.
