using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization.Metadata;
using System.Threading.Tasks;

namespace Pentaform.Sdk;

/// <summary>Writes C# values as the protocol's expressions.</summary>
internal static class Expression
{
    private const long LargestPlainInteger = (1L << 53) - 1;
    private const int DepthLimit = 400;

    [ThreadStatic]
    private static int t_depth;

    public static JsonNode? Of(object? value)
    {
        try
        {
            return ++t_depth <= DepthLimit ? Write(value) : throw new PentaformException("A value holds itself, or is nested too deeply.");
        }
        finally
        {
            t_depth--;
        }
    }

    public static JsonObject Object(JsonObject fields) => new() { ["object"] = fields };

    public static JsonObject Place(string file, int line) => new() { ["file"] = file, ["line"] = line };

    /// <summary>A part of a message, without its unset fields.</summary>
    public static JsonObject Present(params (string Name, JsonNode? Value)[] fields)
    {
        var present = new JsonObject();
        foreach (var (name, value) in fields)
        {
            if (value is not null)
            {
                present[name] = value;
            }
        }
        return present;
    }

    private static JsonNode? Write(object? value) => value switch
    {
        null => null,
        string text => text,
        bool flag => flag,
        long integer => integer is >= -LargestPlainInteger and <= LargestPlainInteger
            ? integer
            : new JsonObject { ["int"] = integer.ToString(CultureInfo.InvariantCulture) },
        int integer => integer,
        ulong integer => integer <= long.MaxValue ? Write((long)integer) : throw new PentaformException("An integer does not fit in 64 signed bits."),
        double number when double.IsFinite(number) => number,
        float number when float.IsFinite(number) => number,
        double or float => throw new PentaformException("A number is NaN or infinite, which no provider can be sent."),
        Node node => node.ToExpression(),
        Input input => input.ToExpression(),
        SchemaValue known => Of(known.Raw),
        Args args => Object(Args.Fields(args)),
        AssetOrArchive asset => asset.ToExpression(),
        Resource resource => resource.Identity("reference").ToExpression(),
        Reference reference => new JsonObject
        {
            ["reference"] = new JsonObject { ["urn"] = reference.Urn, ["type"] = reference.Type, ["id"] = reference.Id },
        },
        Task => throw new PentaformException("A task is not a value: await it first."),
        JsonElement json => FromJson(json),
        JsonNode json => FromJson(JsonSerializer.SerializeToElement(json)),
        IDictionary map => Entries(Pairs(map)),
        IEnumerable<KeyValuePair<string, object?>> entries => Entries(entries.Select(entry => (entry.Key, entry.Value))),
        IEnumerable elements and not byte[] => new JsonArray([.. elements.Cast<object?>().Select(Of)]),
        ITuple tuple => Write(Enumerable.Range(0, tuple.Length).Select(index => tuple[index])),
        _ => FromPlainType(value),
    };

    private static IEnumerable<(string, object?)> Pairs(IDictionary map)
    {
        foreach (DictionaryEntry entry in map)
        {
            yield return (Convert.ToString(entry.Key, CultureInfo.InvariantCulture)!, entry.Value);
        }
    }

    private static JsonObject Entries(IEnumerable<(string Key, object? Value)> entries)
    {
        var fields = new JsonObject();
        foreach (var (key, value) in entries)
        {
            fields[key] = Of(value);
        }
        return Object(fields);
    }

    private static JsonNode? FromPlainType(object value)
    {
        var contract = PlainTypes.Options.GetTypeInfo(value.GetType());
        if (contract.Kind != JsonTypeInfoKind.Object)
        {
            return FromJson(JsonSerializer.SerializeToElement(value, contract));
        }
        return Entries(
            from property in contract.Properties
            where property.Get is not null
            let field = property.Get!(value)
            where property.ShouldSerialize?.Invoke(value, field) ?? true
            select (property.Name, field));
    }

    private static JsonNode? FromJson(JsonElement json) => json.ValueKind switch
    {
        JsonValueKind.Object => Entries(json.EnumerateObject().Select(field => (field.Name, (object?)field.Value))),
        JsonValueKind.Array => Write(json.EnumerateArray()),
        _ => Write(Untyped.Parse(json)),
    };
}
