using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>A resource that is about to be declared, for a transform to change.</summary>
public sealed class Draft
{
    private ResourceOptions _options;

    internal Draft(string type, string name, JsonObject inputs, ResourceOptions options) =>
        (Type, Name, Inputs, _options) = (type, name, inputs, options);

    /// <summary>Its type token.</summary>
    public string Type { get; }

    /// <summary>Its logical name.</summary>
    public string Name { get; }

    /// <summary>Its options, to be replaced with <c>draft.Options with { ... }</c>. The parent cannot change.</summary>
    public ResourceOptions Options
    {
        get => _options;
        set => _options = value.Parent == _options.Parent ? value : throw new PentaformException("A transform cannot change a resource's parent.");
    }

    internal JsonObject Inputs { get; }

    /// <summary>The input with this name in the schema, or null if it is not set.</summary>
    public OptionalOutput<object>? Get(string property) =>
        Inputs[property] is { } input ? Node.Make("value", new() { ["of"] = input.DeepClone() }).View<OptionalOutput<object>>() : null;

    /// <summary>Sets the input with this name in the schema. Null unsets it.</summary>
    public void Set(string property, object? value) => Inputs[property] = Expression.Of(value);
}
