using System.Collections.Generic;
using System.Linq;
using System.Text.Json;

namespace Pentaform.Sdk;

/// <summary>What the engine says first.</summary>
internal sealed record Hello(string Project, string Stack, Dictionary<string, string> Config, string[] SecretConfig)
{
    private const int Protocol = 1;

    public static Hello Exchange(Connection connection)
    {
        var hello = connection.Read();
        connection.Write(new() { ["type"] = "hello", ["protocol"] = Protocol });
        connection.Flush();
        var version = hello.GetProperty("protocol").GetInt32();
        if (version != Protocol)
        {
            throw new PentaformException($"The engine speaks protocol {version} and this SDK {Protocol}: generate the SDKs again.");
        }
        return new(
            Text(hello.GetProperty("project")),
            Text(hello.GetProperty("stack")),
            hello.GetProperty("config").EnumerateObject().ToDictionary(setting => setting.Name, setting => Text(setting.Value)),
            [.. hello.GetProperty("secretConfig").EnumerateArray().Select(Text)]);
    }

    private static string Text(JsonElement json) => json.GetString()!;
}
