using System;
using System.Collections.Immutable;
using System.Globalization;
using System.Linq;
using System.Text.Json;

namespace Pentaform.Sdk;

/// <summary>Reads the protocol's values as the C# values that an untyped property holds.</summary>
internal static class Untyped
{
    public static object? Parse(JsonElement json) => json.ValueKind switch
    {
        JsonValueKind.String => json.GetString(),
        JsonValueKind.True or JsonValueKind.False => json.GetBoolean(),
        JsonValueKind.Number => json.TryGetInt64(out var integer) ? integer : (object)json.GetDouble(),
        JsonValueKind.Array => json.EnumerateArray().Select(Parse).ToImmutableArray(),
        JsonValueKind.Object => Tagged(json.EnumerateObject().Single()),
        _ => null,
    };

    private static object Tagged(JsonProperty tagged)
    {
        var body = tagged.Value;
        switch (tagged.Name)
        {
            case "int":
                return long.Parse(body.GetString()!, CultureInfo.InvariantCulture);
            case "object":
                // Sorted, as a hashed map would be in another order on each run, and so would what a callback makes of it.
                return body.EnumerateObject().ToImmutableSortedDictionary(field => field.Name, field => Parse(field.Value), StringComparer.Ordinal);
            case "asset" or "archive":
                var source = body.EnumerateObject().Single();
                return tagged.Name == "asset" ? new Asset(source.Name, Parse(source.Value)) : new Archive(source.Name, Parse(source.Value));
            case "reference":
                return new Reference(body.Text("urn")!, body.Text("type")!, body.Text("id"));
            default:
                throw new PentaformException($"The engine sent a value of the unknown form \"{tagged.Name}\".");
        }
    }
}
