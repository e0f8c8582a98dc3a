using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using System.Threading.Tasks;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>An <see cref="Output{T}"/> or an <see cref="OptionalOutput{T}"/>: a handle on a value that the engine works out later.</summary>
public abstract class OutputBase<T> : Input<T>, IView
{
    private protected OutputBase()
    {
    }

    internal Node Node { get; private set; }

    Node IView.Node { get => Node; set => Node = value; }

    /// <summary>Does not compile. Use <see cref="Output.Format"/> or <see cref="Output.Json"/>.</summary>
    [Obsolete(NotText, error: true)]
    public new string ToString() => base.ToString();

    internal override JsonNode ToExpression() => Node.ToExpression();
}

/// <summary>A value that the engine works out later.</summary>
/// <remarks>A callback runs at most once, when its input is known, which may not be so in a preview.</remarks>
public class Output<T> : OutputBase<T>
{
    /// <summary>For generated views. Programs get outputs from resources and from <see cref="Output"/>.</summary>
    protected Output()
    {
    }

    /// <summary>Makes a plain value from this one.</summary>
    public Output<TResult> Apply<TResult>(Func<T, TResult> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Call(value => callback(value), file, line).View<Output<TResult>>();

    /// <summary>Makes a plain value from this one, and awaits it.</summary>
    public Output<TResult> Apply<TResult>(Func<T, Task<TResult>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Call(callback, file, line).View<Output<TResult>>();

    /// <summary>Does something with this value.</summary>
    public void Apply(Action<T> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Call(value => { callback(value); return null; }, file, line);

    /// <summary>Makes any input from this value, such as args or another output. The callback may declare resources.</summary>
    public Output<TResult> Then<TResult>(Func<T, Input<TResult>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Call(callback, file, line).View<Output<TResult>>();

    /// <summary>Makes a list of inputs from this value. The callback may declare resources.</summary>
    public ListOutput<TResult, Output<TResult>> Then<TResult>(
        Func<T, IEnumerable<Input<TResult>>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Call(callback, file, line).View<ListOutput<TResult, Output<TResult>>>();

    /// <summary>Makes any input from this value, and awaits it. C# cannot infer the type: write <c>Then&lt;string&gt;(async ...)</c>.</summary>
    public Output<TResult> Then<TResult>(Func<T, Task<Input<TResult>>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Call(callback, file, line).View<Output<TResult>>();

    private Node Call(Func<T, object?> callback, string file, int line) =>
        Session.Current.Apply(Node, value => callback(Conversion.To<T>(value, "The callback's input", Node.MayBeNull)), file, line);
}
