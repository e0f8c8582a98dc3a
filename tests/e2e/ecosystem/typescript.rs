//! TypeScript projects among TypeScript's own tools.
