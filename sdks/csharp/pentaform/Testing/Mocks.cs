using System;
using System.Collections.Generic;
using System.Text.Json;
using System.Text.Json.Nodes;
using Pentaform.Sdk;

namespace Pentaform.Testing;

/// <summary>What a provider is asked.</summary>
public sealed class MockCall
{
    internal MockCall(JsonElement request) =>
        (Type, Inputs, Name, Id) = (request.Text("token")!, request.Entries("inputs"), request.Text("name"), request.Text("id"));

    /// <summary>The type token of the resource or function.</summary>
    public string Type { get; }

    /// <summary>Plain values with defaults filled in, under their C# names.</summary>
    public IReadOnlyDictionary<string, object?> Inputs { get; }

    /// <summary>A resource's logical name.</summary>
    public string? Name { get; }

    /// <summary>The id that a look-up is for.</summary>
    public string? Id { get; }
}

/// <summary>A resource mock's answer, for choosing the id too.</summary>
/// <param name="Id">The resource's id.</param>
/// <param name="Outputs">Its outputs.</param>
public sealed record Created(string Id, object? Outputs = null);

/// <summary>Functions that give outputs in a provider's place, as a dictionary or an anonymous object. One that throws fails the call.</summary>
/// <remarks>An output that is left out repeats the input of its name, and an id is the logical name with <c>-id</c> after it.</remarks>
public sealed record Mocks
{
    /// <summary>Makes a resource. It may return a <see cref="Created"/>.</summary>
    public Func<MockCall, object?>? Resource { get; init; }

    /// <summary>Reads a resource by its id.</summary>
    public Func<MockCall, object?>? Lookup { get; init; }

    /// <summary>Calls a function.</summary>
    public Func<MockCall, object?>? Function { get; init; }

    internal JsonObject Answer(JsonElement request)
    {
        var mock = request.Text("kind") switch { "resource" => Resource, "lookup" => Lookup, _ => Function };
        var answer = new JsonObject();
        try
        {
            var result = mock?.Invoke(new(request));
            var (id, outputs) = result is Created created ? (created.Id, created.Outputs) : (null, result);
            answer = Expression.Present(("id", id), ("outputs", Expression.Of(outputs)));
        }
        catch (Exception error)
        {
            answer["error"] = error.ToString();
        }
        (answer["type"], answer["request"]) = ("mocked", request.GetProperty("request").GetInt64());
        return answer;
    }
}
