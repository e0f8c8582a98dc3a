using System.Collections.Immutable;

namespace Pentaform;

/// <summary>The output of a list, whose elements are outputs of type <typeparamref name="TElement"/>.</summary>
public sealed class ListOutput<T, TElement> : Output<ImmutableArray<T>> where TElement : Input
{
    private ListOutput()
    {
    }

    /// <summary>An element. An index out of range is an error where the element is used.</summary>
    public TElement this[int index] => Node.Get(index).View<TElement>();
}

/// <summary>The output of a list that may be absent, and its elements with it.</summary>
public sealed class OptionalListOutput<T, TElement> : OptionalOutput<ImmutableArray<T>> where TElement : Input
{
    private OptionalListOutput()
    {
    }

    /// <inheritdoc cref="ListOutput{T, TElement}.this"/>
    public TElement this[int index] => Node.Get(index).View<TElement>();

    /// <inheritdoc cref="OptionalOutput{T}.Or"/>
    public ListOutput<T, TElement> Or(InputList<T> fallback) => Node.Or(fallback).View<ListOutput<T, TElement>>();
}

/// <summary>The output of a map, whose entries are optional outputs of type <typeparamref name="TEntry"/>.</summary>
public sealed class MapOutput<T, TEntry> : Output<ImmutableSortedDictionary<string, T>> where TEntry : Input
{
    private MapOutput()
    {
    }

    /// <summary>An entry, which is absent if the map has no such key.</summary>
    public TEntry this[string key] => Node.Get(key).View<TEntry>();
}

/// <summary>The output of a map that may be absent, and its entries with it.</summary>
public sealed class OptionalMapOutput<T, TEntry> : OptionalOutput<ImmutableSortedDictionary<string, T>> where TEntry : Input
{
    private OptionalMapOutput()
    {
    }

    /// <inheritdoc cref="MapOutput{T, TEntry}.this"/>
    public TEntry this[string key] => Node.Get(key).View<TEntry>();

    /// <inheritdoc cref="OptionalOutput{T}.Or"/>
    public MapOutput<T, TEntry> Or(InputMap<T> fallback) => Node.Or(fallback).View<MapOutput<T, TEntry>>();
}

/// <summary>Elements and entries of outputs that have no indexer, such as those that callbacks make.</summary>
public static class CollectionOutputExtensions
{
    /// <summary>An element. An index out of range is an error where the element is used.</summary>
    public static Output<T> At<T>(this Output<ImmutableArray<T>> list, int index) => list.Node.Get(index).View<Output<T>>();

    /// <summary>An entry, which is absent if the map has no such key.</summary>
    public static OptionalOutput<T> At<T>(this OutputBase<ImmutableSortedDictionary<string, T>> map, string key) =>
        map.Node.Get(key).View<OptionalOutput<T>>();
}
