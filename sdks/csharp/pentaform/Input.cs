using System.ComponentModel;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>An input of any type.</summary>
[DebuggerDisplay("{GetType().Name,nq}")]
public abstract class Input
{
    internal const string NotText =
        "An output has no value yet, so it cannot be turned into text or JSON. Use format or json: Output.Format($\"...\") or Output.Json(value).";

    private protected Input()
    {
    }

    /// <summary>Always fails, so that a serializer cannot quietly write an output as <c>{}</c>.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    [DebuggerBrowsable(DebuggerBrowsableState.Never)]
    public string NotSerializable => throw new PentaformException(NotText);

    /// <summary>Always fails. Use <see cref="Output.Format"/> or <see cref="Output.Json"/>.</summary>
    public sealed override string ToString() => throw new PentaformException(NotText);

    internal abstract JsonNode? ToExpression();
}

/// <summary>What a property of type <typeparamref name="T"/> takes: a plain value, an output or, for an object, its args.</summary>
public abstract class Input<T> : Input
{
    private protected Input()
    {
    }

    /// <summary>Takes a plain value. Null leaves a property unset.</summary>
    [return: NotNullIfNotNull(nameof(value))]
    public static implicit operator Input<T>?(T? value) => value is null ? null : new Literal(value);

    /// <summary>The plain value, if this was made from one; else this input.</summary>
    internal virtual object? Unwrap() => this;

    private sealed class Literal(T value) : Input<T>
    {
        internal override object? Unwrap() => value;

        internal override JsonNode? ToExpression() => Expression.Of(value);
    }
}
