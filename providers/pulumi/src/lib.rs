//! Drives Pulumi resource plugins over gRPC.
