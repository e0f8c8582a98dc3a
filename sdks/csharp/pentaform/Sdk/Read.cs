using System.Collections.Generic;

namespace Pentaform.Sdk;

/// <summary>What generated getters call. These are not inherited members, so that they take no name from a schema.</summary>
public static class Read
{
    /// <summary>An output property of a resource.</summary>
    public static TOutput Output<TOutput>(Resource resource, string name) where TOutput : Input => resource.Node.Get(name).View<TOutput>();

    /// <summary>A field of the output of an object.</summary>
    public static TOutput Output<TOutput>(Input output, string name) where TOutput : Input => ((IView)output).Node.Get(name).View<TOutput>();

    /// <summary>A package's setting.</summary>
    public static TOutput Config<TOutput>(string package, string key) where TOutput : Input =>
        Node.Make("config", new() { ["package"] = package, ["key"] = key }).View<TOutput>();

    /// <summary>A field that a known object must have.</summary>
    public static T Required<T>(ObjectValue value, string name) => Field<T>(value, name, mayBeNull: false);

    /// <summary>A field that a known object may lack.</summary>
    public static T Optional<T>(ObjectValue value, string name) => Field<T>(value, name, mayBeNull: true);

    private static T Field<T>(ObjectValue value, string name, bool mayBeNull)
    {
        var fields = (IReadOnlyDictionary<string, object?>)value.Raw!;
        return Conversion.To<T>(fields.GetValueOrDefault(name), $"The property \"{name}\" of {value.GetType().Name}", mayBeNull);
    }
}

/// <summary>The optional output of an object, whose <c>Or</c> keeps the object's fields at hand.</summary>
public abstract class OptionalObjectOutput<T, TPresent> : OptionalOutput<T> where TPresent : Output<T>
{
    /// <inheritdoc cref="OptionalOutput{T}.Or"/>
    public new TPresent Or(Input<T> fallback) => Node.Or(fallback).View<TPresent>();
}
