//! Drives unmodified Terraform provider plugins over gRPC.
