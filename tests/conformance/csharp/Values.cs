using Pentaform;
using Pentaform.Probe.Net;
using static Conformance.Resources;

namespace Conformance;

internal static class Values
{
    public static void Unknowns()
    {
        var a = Plain("a");
        var b = new Firewall("b", new() { DisplayName = "b", Comment = Output.Format($"at {a.Address}") });
        Deployment.Output("known", a.DisplayName);
        Deployment.Output("id", a.Id);
        Deployment.Output("urn", a.Urn);
        Deployment.Output("comment", b.Comment);
        Deployment.Output("upper", a.Address.Apply(address => address.ToUpperInvariant()));
    }

    public static void RoundTrip()
    {
        var a = new Firewall("a", new()
        {
            DisplayName = """é "q" \ ${x} {y} 😀""",
            Serial = 9007199254740993,
            Ratio = 1.5,
            Enabled = false,
            Labels = new() { ["camelKey"] = "1", ["snake_key"] = "2" },
        });
        Deployment.Output("name", a.DisplayName.Apply(name => name));
        Deployment.Output("serial", a.Serial.Apply(serial => serial));
        Deployment.Output("ratio", a.Ratio.Apply(ratio => ratio));
        Deployment.Output("enabled", a.Enabled.Apply(enabled => enabled));
        Deployment.Output("labels", a.Labels.Apply(labels => labels));
        Deployment.Output("text", Output.Format($"{a.Serial} {a.Ratio} {a.Enabled}"));
        Deployment.Output("joined", Output.Join(", ", ["at", a.Address]));
    }

    public static void Secrets()
    {
        var a = new Firewall("a", new() { DisplayName = "a", AccessToken = "token-5ecret", Comment = Output.Secret("comment-5ecret") });
        var length = a.Comment.Or("").Apply(comment => comment.Length);
        Deployment.Output("token", a.AccessToken);
        Deployment.Output("formatted", Output.Format($"is {a.Comment}"));
        Deployment.Output("length", length);
        Deployment.Output("opened", Output.Unsecret(length));
        Deployment.Output("plain", a.DisplayName);
    }

    public static void Settings()
    {
        Deployment.Output("size", Config.RequireInt("size") + 1);
        Deployment.Output("port", Config.RequireObject<Dictionary<string, long[]>>("ports")["web"][1]);
        Deployment.Output("fallback", Config.Get("absent") ?? "none");
        Deployment.Output("token", Config.RequireSecret("token"));
        Deployment.Output("env", Output.Env("PROBE_ENV"));
        Deployment.Output("project", Deployment.Project);
        Deployment.Output("stack", Deployment.Stack);
    }

    public static void Nested()
    {
        var a = new Firewall("a", new()
        {
            DisplayName = "a",
            Primary = new EndpointArgs { HostName = "h", Port = 80 },
            Rules = [new RuleArgs { Port = 22, CidrBlocks = ["10.0.0.0/8"] }, new RuleArgs { Port = 53, Protocol = Protocol.Udp }],
            Labels = new() { ["tier"] = "web" },
        });
        var b = new Firewall("b", new()
        {
            DisplayName = "b",
            Primary = a.Primary,
            Rules = [a.Rules[1], new RuleArgs { Port = a.Primary.Port }],
        });
        Deployment.Output("host", b.Primary.HostName);
        Deployment.Output("cidr", a.Rules[0].CidrBlocks[0]);
        Deployment.Output("tier", a.Labels["tier"]);
        Deployment.Output("rules", b.Rules);
        Deployment.Output("viaApply", a.Primary.Apply(primary => $"{primary?.HostName}:{primary?.Port}"));
    }

    public static void Optional()
    {
        var a = new Firewall("a", new() { DisplayName = "a", Primary = new EndpointArgs { HostName = "h", Port = 80 } });
        var b = new Firewall("b", new()
        {
            DisplayName = "b",
            Comment = a.Comment,
            Labels = new() { ["kept"] = a.DisplayName, ["dropped"] = a.Comment },
        });
        Deployment.Output("comment", b.Comment.Or("none"));
        Deployment.Output("note", a.Primary.Note.Or("no note"));
        Deployment.Output("labels", b.Labels);
        Deployment.Output("seen", a.Comment.Apply(comment => comment is null ? "absent" : "present"));
    }

    public static void Json()
    {
        var a = Plain("a");
        var statement = new Dictionary<string, object?>
        {
            ["Resource"] = new[] { a.Address, Output.Format($"{a.Address}/*") },
            ["Port"] = 443,
            ["Allow"] = true,
            ["Note"] = null,
        };
        var b = new Firewall("b", new() { DisplayName = "b", Policy = Output.Json(new { Version = "1", Statement = new[] { statement } }) });
        Deployment.Output("policy", b.Policy);
    }

    public static void Assets()
    {
        var a = new Firewall("a", new()
        {
            DisplayName = "a",
            Attachment = Asset.FromText("hello"),
            Bundle = Archive.FromAssets(new() { ["a.txt"] = Asset.FromText("A"), ["b.txt"] = Asset.FromPath("pentaform.toml") }),
        });
        Deployment.Output("attachment", a.Attachment);
        Deployment.Output("bundle", a.Bundle);
    }

    public static void OtherStack()
    {
        var other = new StackReference("other");
        Deployment.Output("known", other.Output<string>("known"));
        Deployment.Output("missing", other.Output<string>("missing").Or("none"));
    }

    public static void Logging()
    {
        var a = Plain("a");
        Log.Info("plain note");
        Log.Warning(Output.Format($"at {a.Address}"));
    }
}
