using System.Collections;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>What a list property takes: a collection expression of <typeparamref name="TInput"/>, or a whole list or its output.</summary>
/// <remarks>Not an <see cref="IEnumerable{T}"/>, which would make it fit two overloads of <c>Then</c>.</remarks>
public class InputList<T, TInput> : Input<ImmutableArray<T>>, IEnumerable
{
    private readonly List<TInput> _elements = [];

    internal object? Whole { get; init; }

    private List<TInput> Elements => Whole is null
        ? _elements
        : throw new PentaformException("This list was given whole. To extend it, write [.. list, element], inside Then if it is an output.");

    /// <summary>Takes the output of a list.</summary>
    public static implicit operator InputList<T, TInput>(OutputBase<ImmutableArray<T>> list) => new() { Whole = list };

    /// <summary>Takes a plain list.</summary>
    public static implicit operator InputList<T, TInput>(ImmutableArray<T> list) => new() { Whole = list };

    /// <summary>Appends an element.</summary>
    public void Add(TInput element) => Elements.Add(element);

    /// <summary>The elements that were added.</summary>
    public IEnumerator<TInput> GetEnumerator() => Elements.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    internal override JsonNode? ToExpression() => Expression.Of(Whole ?? _elements);
}

/// <summary>What a list property takes: a collection expression of values and outputs, or a whole list or its output.</summary>
public sealed class InputList<T> : InputList<T, Input<T>>
{
    /// <summary>Takes the output of a list.</summary>
    public static implicit operator InputList<T>(OutputBase<ImmutableArray<T>> list) => new() { Whole = list };

    /// <summary>Takes the output of a list.</summary>
    public static implicit operator InputList<T>(OutputBase<T[]> list) => new() { Whole = list };

    /// <summary>Takes the output of a list.</summary>
    public static implicit operator InputList<T>(OutputBase<List<T>> list) => new() { Whole = list };

    /// <summary>Takes the output of a list.</summary>
    public static implicit operator InputList<T>(OutputBase<IEnumerable<T>> list) => new() { Whole = list };

    /// <summary>Takes a plain list.</summary>
    public static implicit operator InputList<T>(ImmutableArray<T> list) => Copy(list);

    /// <summary>Takes a plain list.</summary>
    public static implicit operator InputList<T>(T[] list) => Copy(list);

    /// <summary>Takes a plain list.</summary>
    public static implicit operator InputList<T>(List<T> list) => Copy(list);

    /// <summary>Takes an array of args or outputs.</summary>
    public static implicit operator InputList<T>(Input<T>[] list) => [.. list];

    private static InputList<T> Copy(IEnumerable<T> elements) => [.. elements.Select(element => ((Input<T>?)element)!)];
}
