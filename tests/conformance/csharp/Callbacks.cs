using Pentaform;
using Pentaform.Probe.Net;
using static Conformance.Resources;

namespace Conformance;

internal static class Callbacks
{
    public static void ListOfArgs()
    {
        var a = Plain("a");
        var b = new Firewall("b", new()
        {
            DisplayName = "b",
            Rules = a.Zones.Then(zones => zones.Select((zone, i) => new RuleArgs { Port = 1000 + i, CidrBlocks = [zone, a.Address] })),
        });
        Deployment.Output("rules", b.Rules);
    }

    public static void Apply()
    {
        var a = Plain("a");
        var b = Plain("b");
        Deployment.Output("chained", a.Address.Apply(address => address.Length).Apply(async length =>
        {
            await Task.Yield();
            return length * 2;
        }));
        Deployment.Output("all", Output.All(a.Address, b.DisplayName, a.Zones).Apply(all =>
        {
            var (address, name, zones) = all;
            return $"{address}+{name}+{zones.Length}";
        }));
        Deployment.Output("flattened", a.Address.Then(_ => b.Address));
    }

    public static void ResourceInApply()
    {
        var a = Plain("a");
        Deployment.Output("ids", a.Zones.Then(zones => zones.Select(zone => Plain(zone).Id)));
    }
}
