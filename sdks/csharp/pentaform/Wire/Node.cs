using System;
using System.Text.Json.Nodes;

namespace Pentaform.Sdk;

/// <summary>An output of any type, seen as its node.</summary>
internal interface IView
{
    Node Node { get; set; }
}

/// <summary>A numbered expression that the engine has been sent.</summary>
/// <param name="Id">Its number.</param>
/// <param name="MayBeNull">
/// Whether a callback may be given null. At run time <c>string</c> and <c>string?</c> are one type, so
/// null is refused only where a schema promised a value.
/// </param>
internal readonly record struct Node(long Id, bool MayBeNull = false)
{
    public static Node Make(string op, JsonObject fields) => Session.Current.Declare(op, fields);

    public static Node Of(string op, object? operand) => Make(op, new() { ["of"] = Expression.Of(operand) }) with { MayBeNull = true };

    public Node Get(JsonNode key) => Make("get", new() { ["of"] = ToExpression(), ["key"] = key });

    public Node Or(Input fallback) => Make("or", new() { ["of"] = ToExpression(), ["default"] = Expression.Of(fallback) });

    public JsonObject ToExpression() => new() { ["node"] = Id };

    /// <summary>A typed handle on this node. Outputs have no public constructor, so none exists without a node.</summary>
    public TOutput View<TOutput>() where TOutput : Input
    {
        var output = (IView)Activator.CreateInstance(typeof(TOutput), nonPublic: true)!;
        output.Node = this;
        return (TOutput)output;
    }
}
