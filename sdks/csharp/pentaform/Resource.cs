using System;
using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>Something that the engine manages. Constructing one declares it.</summary>
public abstract class Resource
{
    /// <summary>Sends a declaration to the engine.</summary>
    protected Resource(Declaration declaration) : this(declaration.Send(), declaration.Options)
    {
    }

    private protected Resource(Node node, ResourceOptions? options) => (Node, Transforms) = (node, options?.AllTransforms() ?? []);

    /// <summary>The name that identifies it in its stack.</summary>
    public Output<string> Urn => Identity("urn").View<Output<string>>();

    internal Node Node { get; }

    /// <summary>What its children are passed through.</summary>
    internal Action<Draft>[] Transforms { get; }

    internal Node Identity(string part) => Node.Make(part, new JsonObject { ["resource"] = Node.Id });
}

/// <summary>A resource that a provider makes, and that has an id.</summary>
public abstract class CustomResource : Resource
{
    /// <inheritdoc cref="Resource(Declaration)"/>
    protected CustomResource(Declaration declaration) : base(declaration)
    {
    }

    /// <summary>The id that its provider gave it.</summary>
    public Output<string> Id => Identity("id").View<Output<string>>();
}

/// <summary>An explicitly configured provider, for <see cref="ResourceOptions.Provider"/>.</summary>
public abstract class ProviderResource : Resource
{
    /// <inheritdoc cref="Resource(Declaration)"/>
    protected ProviderResource(Declaration declaration) : base(declaration)
    {
    }
}
