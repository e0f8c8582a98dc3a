using Pentaform.Sdk;

namespace Pentaform;

/// <summary>The outputs of another stack.</summary>
/// <param name="stack">Its name.</param>
/// <param name="project">Its project's folder, from this project's, if that is another.</param>
public sealed class StackReference(string stack, string? project = null)
{
    /// <summary>One of its outputs, which is absent if it has none of this name.</summary>
    public OptionalOutput<T> Output<T>(string name) =>
        Node.Make("stackOutput", Expression.Present(("stack", stack), ("name", name), ("project", project))).View<OptionalOutput<T>>();
}
