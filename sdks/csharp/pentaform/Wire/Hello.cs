using System.Collections.Generic;
using System.Linq;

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
            hello.Text("project")!,
            hello.Text("stack")!,
            hello.GetProperty("config").EnumerateObject().ToDictionary(setting => setting.Name, setting => setting.Value.GetString()!),
            hello.Texts("secretConfig"));
    }
}
