using System.Globalization;
using System.Linq;
using System.Text.Json;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>The stack's settings. <c>Get</c> methods give null for one that is unset; <c>Require</c> methods fail.</summary>
public static class Config
{
    /// <summary>A setting as text.</summary>
    public static string? Get(string key)
    {
        var hello = Session.Current.Hello;
        if (hello.SecretConfig.Contains(key))
        {
            throw new PentaformException($"The setting \"{key}\" is secret: read it with Config.GetSecret or Config.RequireSecret.");
        }
        return hello.Config.TryGetValue(key, out var text) ? text : null;
    }

    /// <summary>A setting as an integer.</summary>
    public static long? GetInt(string key) => Get(key) switch
    {
        null => null,
        var text when long.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out var value) => value,
        var text => throw Invalid(key, "an integer", text),
    };

    /// <summary>A setting as a number.</summary>
    public static double? GetNumber(string key) => Get(key) switch
    {
        null => null,
        var text when double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out var value) && double.IsFinite(value) => value,
        var text => throw Invalid(key, "a number", text),
    };

    /// <summary>A setting as a boolean.</summary>
    public static bool? GetBool(string key) => Get(key) switch
    {
        null => null,
        "true" => true,
        "false" => false,
        var text => throw Invalid(key, "true or false", text),
    };

    /// <summary>A list or table, read by <see cref="JsonSerializer"/> with no regard to the case of property names.</summary>
    public static T? GetObject<T>(string key) where T : class
    {
        try
        {
            return Get(key) is { } text ? JsonSerializer.Deserialize<T>(text, PlainTypes.Options) : null;
        }
        catch (JsonException error)
        {
            throw new PentaformException($"The setting \"{key}\" does not fit the type that the program reads it as: {error.Message}");
        }
    }

    /// <summary>A setting, secret or not, as a secret output.</summary>
    public static OptionalOutput<string> GetSecret(string key) =>
        Node.Of("secret", Node.Make("config", new() { ["key"] = key })).View<OptionalOutput<string>>();

    /// <inheritdoc cref="Get"/>
    public static string Require(string key) => Get(key) ?? throw Missing(key);

    /// <inheritdoc cref="GetInt"/>
    public static long RequireInt(string key) => GetInt(key) ?? throw Missing(key);

    /// <inheritdoc cref="GetNumber"/>
    public static double RequireNumber(string key) => GetNumber(key) ?? throw Missing(key);

    /// <inheritdoc cref="GetBool"/>
    public static bool RequireBool(string key) => GetBool(key) ?? throw Missing(key);

    /// <inheritdoc cref="GetObject"/>
    public static T RequireObject<T>(string key) where T : class => GetObject<T>(key) ?? throw Missing(key);

    /// <inheritdoc cref="GetSecret"/>
    public static Output<string> RequireSecret(string key)
    {
        var hello = Session.Current.Hello;
        var isSet = hello.SecretConfig.Contains(key) || hello.Config.ContainsKey(key);
        return isSet
            ? GetSecret(key).Node.View<Output<string>>()
            : throw new PentaformException(
                $"The setting \"{key}\" is required: seal it in pentaform.{Deployment.Stack}.toml with `pentaform config set --secret`.");
    }

    private static PentaformException Missing(string key) =>
        new($"The setting \"{key}\" is required: run `pentaform config set {key} VALUE`, or set it in pentaform.{Deployment.Stack}.toml.");

    private static PentaformException Invalid(string key, string expected, string text) =>
        new($"The setting \"{key}\" must be {expected}, but is \"{text}\".");
}
