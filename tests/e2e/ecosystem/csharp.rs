//! C# projects among C#'s own tools.
