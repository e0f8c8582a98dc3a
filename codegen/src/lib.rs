//! Generates SDKs in five languages from a bound schema.
