using System;
using System.Globalization;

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
