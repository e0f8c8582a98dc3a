using Pentaform;
using Pentaform.Probe.Net;
using static Pentaform.Probe.Net.Functions;

namespace Conformance;

internal static class Resources
{
    public static Firewall Plain(string name, ResourceOptions? options = null) => new(name, new() { DisplayName = name }, options);

    public static void Functions()
    {
        var a = Plain("a");
        Deployment.Output("plain", GetZones(new() { Region = "north" }).ZoneNames[0]);
        Deployment.Output("region", GetZonesOutput(new() { Region = a.Address }).Region);
    }

    public static void Get()
    {
        var found = Firewall.Get("found", "fw-123");
        var b = new Firewall("b", new() { DisplayName = "b", Comment = found.Address });
        Deployment.Output("id", found.Id);
        Deployment.Output("comment", b.Comment);
    }

    public static void Options()
    {
        var east = new Probe.Provider("east", new() { Region = "east" });
        var a = Plain("a", new() { Provider = east });
        var b = Plain("b", new() { Parent = a, RetainOnDelete = true });
        var c = Plain("c", new()
        {
            DependsOn = [b],
            DeletedWith = a,
            CreateBeforeDelete = true,
            Protect = false,
            IgnoreChanges = [nameof(FirewallArgs.DisplayName)],
            ReplaceOnChanges = [nameof(FirewallArgs.Comment)],
            AdditionalSecretOutputs = [nameof(Firewall.Address)],
            Aliases = [new() { Name = "old-c" }],
        });
        var d = Plain("d", new() { Import = "fw-9" });
        Deployment.Output("child", b.Urn);
        Deployment.Output("address", c.Address);
        Deployment.Output("imported", d.Id);
    }

    public static void Components()
    {
        static void Comment(Draft draft)
        {
            if (draft.Type == "probe:net:Firewall")
            {
                draft.Set("comment", $"of {draft.Name}");
            }
        }

        var east = new Probe.Provider("east", new() { Region = "east" });
        var pair = new Pair("pair", new() { Providers = [east], Transforms = [Comment] });
        Plain("c", new() { DependsOn = [pair], Timeouts = new() { Create = TimeSpan.FromSeconds(60) } });
        Deployment.Output("address", pair.Address);
        Deployment.Output("comment", pair.Second.Comment);
        Deployment.Output("urn", pair.Second.Urn);
    }

    private sealed class Pair : Component
    {
        public Pair(string name, ResourceOptions options) : base("shop:net:Pair", name, options)
        {
            var a = Plain("a", new() { Parent = this });
            Second = new("b", new() { DisplayName = "b", Policy = a.Address }, new() { Parent = this, DependsOn = [this] });
            RegisterOutput("address", Address);
        }

        public Firewall Second { get; }

        public Output<string> Address => Second.Address;
    }
}
