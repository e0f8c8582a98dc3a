using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>What a property that holds a resource reads as.</summary>
/// <param name="Urn">The resource's URN.</param>
/// <param name="Type">Its type token.</param>
/// <param name="Id">Its id, unless it is a component.</param>
public record Reference(string Urn, string Type, string? Id);

/// <summary>A reference to a resource of type <typeparamref name="TResource"/>.</summary>
public sealed record Reference<TResource>(string Urn, string Type, string? Id) : Reference(Urn, Type, Id) where TResource : Resource;

/// <summary>What a property that holds a resource takes: the resource, or a reference to it.</summary>
public sealed class InputReference<TResource> : Input<Reference<TResource>> where TResource : Resource
{
    private readonly object _target;

    private InputReference(object target) => _target = target;

    /// <summary>Takes the resource.</summary>
    public static implicit operator InputReference<TResource>(TResource resource) => new(resource);

    /// <summary>Takes a resource that a callback returns.</summary>
    public static implicit operator InputReference<TResource>(OutputBase<TResource> resource) => new(resource);

    /// <summary>Takes a reference.</summary>
    public static implicit operator InputReference<TResource>(Reference<TResource> reference) => new(reference);

    /// <summary>Takes the output of a reference.</summary>
    public static implicit operator InputReference<TResource>(OutputBase<Reference<TResource>> reference) => new(reference);

    internal override JsonNode? ToExpression() => Expression.Of(_target);
}
