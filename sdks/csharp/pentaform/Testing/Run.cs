using System.Collections.Generic;
using System.Linq;
using System.Text.Json;
using Pentaform.Sdk;

namespace Pentaform.Testing;

/// <summary>What a run with mocks made. Values are plain, and properties have their C# names.</summary>
public sealed class Run
{
    internal Run(JsonElement report) => (Resources, Outputs, SecretOutputs) = (
        [.. report.GetProperty("resources").EnumerateArray().Select(resource => new ResourceState(resource))],
        report.Entries("outputs"),
        report.Texts("secretOutputs"));

    /// <summary>Its resources.</summary>
    public IReadOnlyList<ResourceState> Resources { get; }

    /// <summary>The stack's outputs.</summary>
    public IReadOnlyDictionary<string, object?> Outputs { get; }

    /// <summary>The names of the outputs that are secret.</summary>
    public IReadOnlyList<string> SecretOutputs { get; }

    /// <summary>The one resource with this logical name.</summary>
    public ResourceState Resource(string name)
    {
        var found = Resources.Where(resource => resource.Name == name).ToList();
        return found is [var only] ? only : throw new PentaformException($"The run has {found.Count} resources named \"{name}\".");
    }
}

/// <summary>A resource that a run with mocks made.</summary>
public sealed class ResourceState
{
    private readonly JsonElement _report;

    internal ResourceState(JsonElement report) => _report = report;

    /// <summary>Its URN.</summary>
    public string Urn => _report.Text("urn")!;

    /// <summary>Its type.</summary>
    public string Type => _report.Text("token")!;

    /// <summary>Its logical name.</summary>
    public string Name => _report.Text("name")!;

    /// <summary>Its id, unless it is a component.</summary>
    public string? Id => _report.Text("id");

    /// <summary>Its parent's URN.</summary>
    public string? Parent => _report.Text("parent");

    /// <summary>Its inputs, with defaults filled in.</summary>
    public IReadOnlyDictionary<string, object?> Inputs => _report.Entries("inputs");

    /// <summary>Its outputs.</summary>
    public IReadOnlyDictionary<string, object?> Outputs => _report.Entries("outputs");

    /// <summary>The names of its properties that are secret.</summary>
    public IReadOnlyList<string> Secrets => _report.Texts("secrets");

    /// <summary>The URNs of what it depends on.</summary>
    public IReadOnlyList<string> Dependencies => _report.Texts("dependencies");
}
