using System;

namespace Pentaform;

/// <summary>A fault that its message explains in full, so it is reported with a place and no stack trace.</summary>
public sealed class PentaformException(string message) : Exception(message);
