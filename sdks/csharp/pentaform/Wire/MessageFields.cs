using System.Collections.Generic;
using System.Linq;
using System.Text.Json;

namespace Pentaform.Sdk;

/// <summary>Reads the fields of the engine's messages.</summary>
internal static class MessageFields
{
    public static string? Text(this JsonElement message, string name) => message.TryGetProperty(name, out var text) ? text.GetString() : null;

    public static string[] Texts(this JsonElement message, string name) => [.. message.GetProperty(name).EnumerateArray().Select(text => text.GetString()!)];

    public static object? Value(this JsonElement message, string name) => message.TryGetProperty(name, out var value) ? Untyped.Parse(value) : null;

    public static IReadOnlyDictionary<string, object?> Entries(this JsonElement message, string name) =>
        (IReadOnlyDictionary<string, object?>)message.Value(name)!;
}
