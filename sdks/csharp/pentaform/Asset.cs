using System.Collections.Immutable;
using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>An <see cref="Asset"/> or an <see cref="Archive"/>.</summary>
public abstract class AssetOrArchive
{
    private readonly string _kind;
    private readonly string _source;
    private readonly object? _value;

    private protected AssetOrArchive(string kind, string source, object? value) => (_kind, _source, _value) = (kind, source, value);

    /// <summary>The file or folder that it is read from, if any.</summary>
    public string? Path => Source("path") as string;

    /// <summary>The URI that it is read from, if any.</summary>
    public string? Uri => Source("uri") as string;

    internal JsonNode ToExpression() => new JsonObject { [_kind] = new JsonObject { [_source] = Expression.Of(_value) } };

    private protected object? Source(string name) => _source != name ? null
        : _value is Input ? throw new PentaformException($"The {_kind}'s {name} is an output: read the {_kind} in a callback, through Output.Create.")
        : _value;
}

/// <summary>The content of one file.</summary>
public sealed class Asset : AssetOrArchive
{
    internal Asset(string source, object? value) : base("asset", source, value)
    {
    }

    /// <summary>The text that it holds, if it was given as text.</summary>
    public string? Text => Source("text") as string;

    /// <summary>An asset that holds this text.</summary>
    public static Asset FromText(Input<string> text) => new("text", text.Unwrap());

    /// <summary>An asset that holds this file's content.</summary>
    public static Asset FromPath(Input<string> path) => new("path", path.Unwrap());

    /// <summary>An asset that holds what is at this URI.</summary>
    public static Asset FromUri(Input<string> uri) => new("uri", uri.Unwrap());
}

/// <summary>A set of files.</summary>
public sealed class Archive : AssetOrArchive
{
    internal Archive(string source, object? value) : base("archive", source, value)
    {
    }

    /// <summary>Its members by name, if it was given so.</summary>
    public ImmutableSortedDictionary<string, AssetOrArchive>? Assets =>
        Conversion.To<ImmutableSortedDictionary<string, AssetOrArchive>?>(Source("assets"), "The archive", mayBeNull: true);

    /// <summary>An archive with these members.</summary>
    public static Archive FromAssets(InputMap<AssetOrArchive> assets) => new("assets", assets);

    /// <summary>An archive of this folder, or the one in this file.</summary>
    public static Archive FromPath(Input<string> path) => new("path", path.Unwrap());

    /// <summary>The archive at this URI.</summary>
    public static Archive FromUri(Input<string> uri) => new("uri", uri.Unwrap());
}
