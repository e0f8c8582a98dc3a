using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Pentaform.Sdk;

/// <summary>One variant of a union.</summary>
/// <param name="type">What it reads as.</param>
/// <param name="tags">The values that the discriminator has for it.</param>
/// <param name="required">The properties that an object must have to be it.</param>
/// <param name="declared">All of an object's properties, each with its only value if it has one.</param>
public sealed class Variant(Type type, string[] tags, string[] required, (string Name, object? Constant)[] declared)
{
    internal Type Type => type;

    internal string[] Tags => tags;

    internal string[] Required => required;

    /// <summary>Whether an object has a place for each property of the value, and agrees with it on constants.</summary>
    internal bool Declares(object? value) =>
        !Type.IsSubclassOf(typeof(ObjectValue)) || value is not IReadOnlyDictionary<string, object?> entries
        || entries.All(entry => declared.Any(it => it.Name == entry.Key && (it.Constant is null || Text(it.Constant) == Text(entry.Value))));

    /// <summary>False if the type would round the value, or is an enum that does not list it.</summary>
    internal static bool IsExact(object? value, Type type) => (value, type.GenericTypeArguments) switch
    {
        (long integer, _) when type == typeof(double) => integer is > -(1L << 53) and < 1L << 53,
        (IEnumerable<object?> items, [var element]) => items.All(item => IsExact(item, element)),
        (IReadOnlyDictionary<string, object?> map, [_, var entry]) => map.Values.All(item => IsExact(item, entry)),
        _ when type.IsSubclassOf(typeof(SchemaValue)) && type.BaseType!.IsGenericType =>
            type.GetProperties(BindingFlags.Public | BindingFlags.Static).Any(member => Text(member.GetValue(null)) == Text(value)),
        _ => true,
    };

    private static string? Text(object? value) => Convert.ToString(value, CultureInfo.InvariantCulture);
}

/// <summary>A known value of a union.</summary>
public abstract class UnionValue : SchemaValue
{
    private readonly string? _discriminator;
    private readonly Variant[] _variants;

    /// <summary>For generated types.</summary>
    protected UnionValue(string? discriminator, Variant[] variants) => (_discriminator, _variants) = (discriminator, variants);

    /// <summary>The value as its variant's type, for a <c>switch</c>; untyped if it fits no variant.</summary>
    public object Value
    {
        get
        {
            var entries = Raw as IReadOnlyDictionary<string, object?>;
            var tag = _discriminator is null ? null : entries?.GetValueOrDefault(_discriminator) as string;
            // A tag that is not known belongs to a newer variant, and not to the first that looks alike.
            var candidates = tag is not null && _variants.Any(variant => variant.Tags.Contains(tag))
                ? _variants.Where(variant => variant.Tags.Contains(tag))
                : _variants.Where(variant => (tag is null || variant.Tags.Length == 0)
                    && variant.Required.All(name => entries?.GetValueOrDefault(name) is not null));
            // One that holds all of the value comes before one that does not.
            foreach (var variant in candidates.OrderByDescending(it => it.Declares(Raw) && Variant.IsExact(Raw, it.Type)))
            {
                if (Conversion.Try(Raw, variant.Type, out var value))
                {
                    return value!;
                }
            }
            return Raw!;
        }
    }

    /// <inheritdoc/>
    public override string? ToString() => Convert.ToString(Value, CultureInfo.InvariantCulture);
}
