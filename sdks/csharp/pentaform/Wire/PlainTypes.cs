using System.Text.Json;
using System.Text.Json.Serialization.Metadata;

namespace Pentaform.Sdk;

/// <summary>A program's own types, such as records and anonymous objects, travel as System.Text.Json sees them.</summary>
internal static class PlainTypes
{
    public static JsonSerializerOptions Options { get; } = new()
    {
        IncludeFields = true,
        PropertyNameCaseInsensitive = true,
        TypeInfoResolver = new DefaultJsonTypeInfoResolver(),
    };
}
