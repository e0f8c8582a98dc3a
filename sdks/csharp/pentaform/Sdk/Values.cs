using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Pentaform.Sdk;

/// <summary>A known value of a type that a schema declares: a typed view of what the engine sent.</summary>
public abstract class SchemaValue
{
    private protected SchemaValue()
    {
    }

    internal object? Raw { get; set; }
}

/// <summary>A known value of an object type.</summary>
public abstract class ObjectValue : SchemaValue
{
    /// <summary>For generated types.</summary>
    protected ObjectValue()
    {
    }
}

/// <summary>A value of the enum <typeparamref name="TSelf"/>. A provider may return one that has no member.</summary>
public abstract class EnumValue<TSelf, TValue> : SchemaValue, IEquatable<TSelf>
    where TSelf : EnumValue<TSelf, TValue>
    where TValue : notnull
{
    /// <summary>For generated types.</summary>
    protected EnumValue(TValue value) => Raw = value;

    /// <summary>The value as the provider knows it.</summary>
    public static explicit operator TValue(EnumValue<TSelf, TValue> member) => (TValue)member.Raw!;

    /// <summary>Whether the values are equal.</summary>
    public static bool operator ==(EnumValue<TSelf, TValue>? left, EnumValue<TSelf, TValue>? right) => Equals(left, right);

    /// <summary>Whether the values differ.</summary>
    public static bool operator !=(EnumValue<TSelf, TValue>? left, EnumValue<TSelf, TValue>? right) => !Equals(left, right);

    /// <inheritdoc/>
    public bool Equals(TSelf? other) => Equals(Raw, other?.Raw);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => Equals(obj as TSelf);

    /// <inheritdoc/>
    public override int GetHashCode() => Raw!.GetHashCode();

    /// <summary>The value as text, in no locale.</summary>
    public override string ToString() => Convert.ToString(Raw, CultureInfo.InvariantCulture)!;
}

/// <summary>One variant of a union.</summary>
/// <param name="Type">What it reads as.</param>
/// <param name="Tags">The values that the discriminator has for it.</param>
/// <param name="Required">The properties that an object must have to be it.</param>
/// <param name="Declared">All of an object's properties, each with its only value if it has one.</param>
public sealed record Variant(Type Type, string[] Tags, string[] Required, (string Name, object? Constant)[] Declared)
{
    /// <summary>Whether an object has a place for each property of the value, and agrees with it on constants.</summary>
    internal bool Declares(object? value) =>
        !Type.IsSubclassOf(typeof(ObjectValue)) || value is not IReadOnlyDictionary<string, object?> entries
        || entries.All(entry => Declared.Any(it => it.Name == entry.Key && (it.Constant is null || Text(it.Constant) == Text(entry.Value))));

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
