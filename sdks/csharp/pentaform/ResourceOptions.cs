using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>How the engine treats a resource. A path is text such as <c>Tags.Name</c> or <c>Rules[*].Port</c>.</summary>
public sealed record ResourceOptions
{
    /// <summary>The resource that this one belongs to, and inherits options from.</summary>
    public Resource? Parent { get; init; }

    /// <summary>The provider to use in place of the package's default one.</summary>
    public ProviderResource? Provider { get; init; }

    /// <summary>Providers for its descendants, each for its own package.</summary>
    public IEnumerable<ProviderResource>? Providers { get; init; }

    /// <summary>Resources that must come first, beyond those whose outputs are used.</summary>
    public IEnumerable<Resource>? DependsOn { get; init; }

    /// <summary>A resource whose deletion removes this one too, so that no call is made for it.</summary>
    public Resource? DeletedWith { get; init; }

    /// <summary>Refuses to delete or replace the resource. When unset, it is the parent's.</summary>
    public bool? Protect { get; init; }

    /// <summary>Makes a replacement before deleting what it replaces.</summary>
    public bool? CreateBeforeDelete { get; init; }

    /// <summary>Forgets the resource in place of deleting it.</summary>
    public bool? RetainOnDelete { get; init; }

    /// <summary>The id of an existing object to adopt in place of making one.</summary>
    public string? Import { get; init; }

    /// <summary>Paths whose changes are not applied.</summary>
    public IEnumerable<string>? IgnoreChanges { get; init; }

    /// <summary>Paths whose changes replace the resource.</summary>
    public IEnumerable<string>? ReplaceOnChanges { get; init; }

    /// <summary>Paths of outputs to treat as secret.</summary>
    public IEnumerable<string>? AdditionalSecretOutputs { get; init; }

    /// <summary>Identities that the resource had before.</summary>
    public IEnumerable<Alias>? Aliases { get; init; }

    /// <summary>How long the provider may take.</summary>
    public Timeouts? Timeouts { get; init; }

    /// <summary>Functions that may change this resource and each of its descendants before it is declared.</summary>
    public IEnumerable<Action<Draft>>? Transforms { get; init; }

    /// <summary>These transforms, then those of each ancestor, nearest first.</summary>
    internal Action<Draft>[] AllTransforms() => [.. Transforms ?? [], .. Parent?.Transforms ?? []];

    internal JsonObject ToWire() => Expression.Present(
        ("parent", Parent?.Node.Id),
        ("provider", Provider?.Node.Id),
        ("providers", Expression.Of(Providers?.Select(provider => provider.Node.Id))),
        ("timeouts", Timeouts?.ToWire()),
        ("dependsOn", Expression.Of(DependsOn?.Select(resource => resource.Node.Id))),
        ("deletedWith", DeletedWith?.Node.Id),
        ("protect", Protect),
        ("createBeforeDelete", CreateBeforeDelete),
        ("retainOnDelete", RetainOnDelete),
        ("import", Import),
        ("ignoreChanges", Expression.Of(IgnoreChanges)),
        ("replaceOnChanges", Expression.Of(ReplaceOnChanges)),
        ("additionalSecretOutputs", Expression.Of(AdditionalSecretOutputs)),
        ("aliases", Aliases is null ? null : new JsonArray([.. Aliases.Select(alias => alias.ToWire())])));
}

/// <summary>Limits on how long a provider may take.</summary>
public sealed record Timeouts
{
    /// <summary>To create the resource.</summary>
    public TimeSpan? Create { get; init; }

    /// <summary>To update it.</summary>
    public TimeSpan? Update { get; init; }

    /// <summary>To delete it.</summary>
    public TimeSpan? Delete { get; init; }

    internal JsonObject ToWire() =>
        Expression.Present(("create", Create?.TotalSeconds), ("update", Update?.TotalSeconds), ("delete", Delete?.TotalSeconds));
}

/// <summary>An identity that a resource had before. What is left unset is as it is now.</summary>
public sealed record Alias
{
    /// <summary>Its logical name.</summary>
    public string? Name { get; init; }

    /// <summary>Its type token.</summary>
    public string? Type { get; init; }

    /// <summary>Its parent.</summary>
    public Resource? Parent { get; init; }

    /// <summary>Whether it had no parent.</summary>
    public bool? NoParent { get; init; }

    /// <summary>Its whole URN, in place of the other parts.</summary>
    public string? Urn { get; init; }

    internal JsonObject ToWire() =>
        Expression.Present(("name", Name), ("type", Type), ("parent", Parent?.Node.Id), ("noParent", NoParent), ("urn", Urn));
}

/// <summary>How the engine calls a function.</summary>
public sealed record InvokeOptions
{
    /// <summary>The provider to use in place of the package's default one.</summary>
    public ProviderResource? Provider { get; init; }

    /// <summary>A resource whose provider to use.</summary>
    public Resource? Parent { get; init; }

    /// <summary>Resources that must come first. For the output form only, as the plain form never waits.</summary>
    public IEnumerable<Resource>? DependsOn { get; init; }

    internal JsonObject ToWire() => new ResourceOptions { Provider = Provider, Parent = Parent, DependsOn = DependsOn }.ToWire();
}
