using System;
using System.Reflection;
using System.Text.Json.Nodes;

namespace Pentaform.Sdk;

/// <summary>Gives a property of an args class its name in the schema, if that is not its own with the first letter lowered.</summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class NameAttribute(string name) : Attribute
{
    internal string Name { get; } = name;
}

/// <summary>A property that the args of a union's variant always send, so that the engine can tell the variants apart.</summary>
[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public sealed class ConstantAttribute(string name, object value) : Attribute
{
    internal string Name { get; } = name;

    internal object Value { get; } = value;
}

/// <summary>The inputs of a resource, or the arguments of a function.</summary>
public abstract class Args
{
    /// <summary>The properties of generated args that are set, under their names in the schema.</summary>
    internal static JsonObject Fields(object? args)
    {
        var fields = new JsonObject();
        if (args is null)
        {
            return fields;
        }
        foreach (var constant in args.GetType().GetCustomAttributes<ConstantAttribute>())
        {
            fields[constant.Name] = Expression.Of(constant.Value);
        }
        foreach (var property in args.GetType().GetProperties())
        {
            if (property.CanWrite && property.GetValue(args) is { } value)
            {
                var name = property.GetCustomAttribute<NameAttribute>()?.Name ?? char.ToLowerInvariant(property.Name[0]) + property.Name[1..];
                fields[name] = Expression.Of(value);
            }
        }
        return fields;
    }
}

/// <summary>An input of the object type <typeparamref name="T"/>, given property by property.</summary>
public abstract class Args<T> : Input<T>
{
    /// <summary>For generated args.</summary>
    protected Args()
    {
    }

    internal override JsonNode ToExpression() => Expression.Object(Args.Fields(this));
}

/// <summary>An input of the union <typeparamref name="T"/>, given as an input of one of its variants.</summary>
public abstract class UnionArgs<T> : Input<T>
{
    private readonly object? _variant;

    /// <summary>For generated args.</summary>
    protected UnionArgs(object? variant) => _variant = variant;

    internal override JsonNode? ToExpression() => Expression.Of(_variant);
}
