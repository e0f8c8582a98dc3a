using System.Collections.Immutable;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Pentaform;
using Pentaform.Probe.Net;
using Pentaform.Testing;
using static Conformance.Tests.Runner;

namespace Conformance.Tests;

/// <summary>What is particular to the C# core, against the real engine.</summary>
internal static class CoreTests
{
    private static readonly Mocks Mocks = new() { Resource = _ => new { Address = "here", Zones = new[] { "z0", "z1" } } };

    public static void TypesSurviveAChainOfCallbacks() => Equal(
        new object[] { "here:2", 22, "h", "z1", "none 80", "HERE", "here", 3 },
        Result(a => new object[]
        {
            a.Address.Apply(address => new Site(address, [1, 2])).Apply(site => $"{site.Address}:{site.Ports.Count}"),
            a.Rules.Or([]).Apply(rules => rules.ToList()).Apply(rules => rules[0].Port),
            a.Primary.Or(new EndpointArgs { HostName = "other", Port = 1 }).HostName,
            Output.All([a.Zones[1], a.Address])[0],
            Output.All(a.Comment.OrNull(), a.Primary.Port.OrNull()).Apply(both => $"{both.Item1 ?? "none"} {both.Item2}"),
            a.Address.Apply(address => ValueTask.FromResult(address.ToUpperInvariant())),
            a.Address.Then<string>(async _ =>
            {
                await Task.Yield();
                return a.Address;
            }),
            a.Ratio.Apply(ratio => ratio * 1.5),
        }));

    public static void AnOptionalOutputTakesEveryKindOfCallback()
    {
        var seen = new List<object?>();
        Equal(new object[] { "here", 2 }, Result(a =>
        {
            a.Comment.Apply(comment => seen.Add(comment));
            a.Serial.Apply(serial => seen.Add(serial));
            return new object[]
            {
                a.Comment.Then<string, string>(async _ => await Task.FromResult(a.Address)),
                a.Ratio.Then<double, double>(async ratio => await Task.FromResult(ratio ?? 0)),
            };
        }));
        Equal(new object?[] { null, null }, seen);
    }

    public static void PlainCollectionsAndNullablesAreInputs()
    {
        var run = MockEngine.Run(() =>
        {
            InputMap<string> common = new Dictionary<string, string> { ["a"] = "1", ["b"] = "1" };
            InputMap<string> extra = new() { ["b"] = "2" };
            _ = new Firewall("b", new()
            {
                DisplayName = "b",
                Comment = Config.Get("unset"),
                Serial = Config.GetInt("unset"),
                Ratio = Config.GetNumber("ratio"),
                Labels = [.. common, .. extra],
            });
        }, config: new Dictionary<string, string> { ["ratio"] = "-1.5" });
        Equal(new { DisplayName = "b", Labels = new { a = "1", b = "2" }, Ratio = -1.5 }, run.Resource("b").Inputs);
    }

    public static void FormatUsesNoCulture() =>
        Equal("{-1.5} -7  0.25 udp here", Result(a => Output.Format($"{{{-1.5}}} {-7} {0.25m,5:F2} {Protocol.Udp} {a.Address}")));

    public static void AMapIsReadInTheOrderOfItsKeys() => Equal("B,a,b", Result(_ =>
        new Firewall("b", new() { DisplayName = "b", Labels = new() { ["b"] = "", ["a"] = "", ["B"] = "" } })
            .Labels.Apply(labels => string.Join(',', labels!.Keys))));

    public static void AnEnumValueThatIsNewerThanTheSdkIsKept() => Equal(
        new object[] { "quic", true, false },
        Result(
            a => a.Rules[0].Protocol.Apply(it => ((string)it!, it == new Protocol("quic"), it == Protocol.Tcp)),
            new() { Resource = _ => new { Rules = new[] { new { Port = 1, Protocol = "quic" } } } }));

    public static void RunsOnParallelThreadsStayApart() => Equal(
        new[] { 0, 1, 2 },
        Enumerable.Range(0, 3).AsParallel().AsOrdered().Select(size => MockEngine.Run(
            () => Deployment.Output("size", Config.RequireInt("size")),
            config: new Dictionary<string, string> { ["size"] = $"{size}" }).Outputs["size"]));

    public static void ATransformReadsInputsAndSetsOptions()
    {
        static void Transform(Draft draft)
        {
            draft.Set("comment", draft.Get("displayName"));
            draft.Options = draft.Options with { AdditionalSecretOutputs = ["Address"] };
        }

        var a = MockEngine.Run(() => Resources.Plain("a", new() { Transforms = [Transform] }), Mocks).Resource("a");
        Equal("a", a.Inputs["Comment"]);
        Equal(new[] { "Address" }, a.Secrets);
    }

    public static void EachMisuseIsExplainedAtItsOwnLine()
    {
        var cycle = new List<object>();
        cycle.Add(cycle);
        Misuse(a => "at " + a.Address, "Output.Format");
        Misuse(a => JsonSerializer.Serialize(new { To = a.Address }), "Output.Json");
        Misuse(a => Output.Format($"{a.Address,9}"), "Apply");
        Misuse(_ => Output.Create(double.NaN), "NaN");
        Misuse(_ => Output.Create(ulong.MaxValue), "64 signed bits");
        Misuse(_ => Output.Json(cycle), "holds itself");
        Misuse(_ => Config.Require("size"), "pentaform.dev.toml");
        Misuse(a => Output.Untyped<ImmutableArray<long>>(a.Zones).Apply(list => list.Length), "cannot be read as ImmutableArray<Int64>");
        Misuse(a => Output.From(a.Serial).Apply(serial => serial), "Or or OrNull");
    }

    private static void Misuse(Func<Firewall, object> misuse, string expected, [CallerLineNumber] int line = 0) =>
        Fails(() => Deployment.Output("result", misuse(Sample())), Mocks, expected, $"CoreTests.cs:{line}");

    private static object? Result(Func<Firewall, object> make, Mocks? mocks = null) =>
        MockEngine.Run(() => Deployment.Output("result", make(Sample())), mocks ?? Mocks).Outputs["result"];

    private static Firewall Sample() => new("a", new()
    {
        DisplayName = "a",
        Ratio = 2,
        Primary = new EndpointArgs { HostName = "h", Port = 80 },
        Rules = [new RuleArgs { Port = 22 }],
    });

    private sealed record Site(string Address, List<int> Ports);
}
