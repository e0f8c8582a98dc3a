using System.Collections;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>What a map property takes: <c>new() { ["key"] = value }</c> with values of <typeparamref name="TInput"/>, or a whole map or its output.</summary>
public class InputMap<T, TInput> : Input<ImmutableSortedDictionary<string, T>>, IEnumerable
{
    private readonly Dictionary<string, TInput> _entries = [];

    internal object? Whole { get; init; }

    private Dictionary<string, TInput> Entries => Whole is null
        ? _entries
        : throw new PentaformException("This map was given whole. To change its entries, build a new map, inside Then if it is an output.");

    /// <summary>The entry with this key.</summary>
    public TInput this[string key]
    {
        get => Entries[key];
        set => Entries[key] = value;
    }

    /// <summary>Takes the output of a map.</summary>
    public static implicit operator InputMap<T, TInput>(OutputBase<ImmutableSortedDictionary<string, T>> map) => new() { Whole = map };

    /// <summary>Takes a plain map.</summary>
    public static implicit operator InputMap<T, TInput>(ImmutableSortedDictionary<string, T> map) => new() { Whole = map };

    /// <summary>Adds an entry whose key is new.</summary>
    public void Add(string key, TInput value) => Entries.Add(key, value);

    /// <summary>Sets an entry, so that a collection expression merges maps: <c>[.. common, .. extra]</c>.</summary>
    public void Add(KeyValuePair<string, TInput> entry) => Entries[entry.Key] = entry.Value;

    /// <summary>The entries that were added.</summary>
    public IEnumerator<KeyValuePair<string, TInput>> GetEnumerator() => Entries.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    internal override JsonNode? ToExpression() => Expression.Of(Whole ?? _entries);
}

/// <summary>What a map property takes: <c>new() { ["key"] = value }</c> with values and outputs, or a whole map or its output.</summary>
public sealed class InputMap<T> : InputMap<T, Input<T>>
{
    /// <summary>Takes the output of a map.</summary>
    public static implicit operator InputMap<T>(OutputBase<ImmutableSortedDictionary<string, T>> map) => new() { Whole = map };

    /// <summary>Takes the output of a map.</summary>
    public static implicit operator InputMap<T>(OutputBase<Dictionary<string, T>> map) => new() { Whole = map };

    /// <summary>Takes a plain map.</summary>
    public static implicit operator InputMap<T>(ImmutableSortedDictionary<string, T> map) => Copy(map);

    /// <summary>Takes a plain map.</summary>
    public static implicit operator InputMap<T>(Dictionary<string, T> map) => Copy(map);

    private static InputMap<T> Copy(IEnumerable<KeyValuePair<string, T>> entries)
    {
        var map = new InputMap<T>();
        foreach (var (key, value) in entries)
        {
            map[key] = value!;
        }
        return map;
    }
}
