using System.Collections.Immutable;
using Pentaform;
using Pentaform.Probe.Net;
using static Conformance.Resources;

namespace Conformance;

internal static class Failures
{
    public static void AbsentRequired()
    {
        var a = Plain("a");
        _ = new Firewall("b", new() { DisplayName = a.Comment });
    }

    public static void FailingCallback()
    {
        static string Break(string address) => throw new InvalidOperationException("callback broke");

        var a = Plain("a");
        _ = new Firewall("b", new() { DisplayName = "b", Comment = a.Address.Apply(Break) });
    }

    public static void Throws()
    {
        Plain("a");
        throw new InvalidOperationException("program broke");
    }

    public static void ExitsEarly()
    {
        Plain("a");
        Environment.Exit(0);
    }

    public static void WrongProperty()
    {
        Plain("a");
        _ = new Firewall("b", new() // reported here
        {
            DisplayName = "b",
            Rules = [new RuleArgs { Port = 22, CidrBlocks = Output.Untyped<ImmutableArray<string>>(7) }],
        });
    }

    public static void MissingProperty()
    {
        Plain("a");
        _ = new Firewall("b", new() // reported here
        {
            DisplayName = "b",
            Primary = Output.Untyped<Endpoint>(new { Port = 80 }),
        });
    }

    public static void OutputAsText()
    {
        var a = Plain("a");
        _ = new Firewall("b", new() { DisplayName = "b", Comment = $"at {a.Address}" });
    }
}
