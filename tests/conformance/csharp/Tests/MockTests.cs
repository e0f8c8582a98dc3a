using Pentaform.Testing;
using static Conformance.Tests.Runner;

namespace Conformance.Tests;

/// <summary>The suite's unit test with mocks.</summary>
internal static class MockTests
{
    public static void AFunctionMockServesBothForms()
    {
        var run = MockEngine.Run(Resources.Functions, new()
        {
            Resource = _ => new { Address = "south" },
            Function = _ => new { ZoneNames = new[] { "mock-a" } },
        });
        Equal(new { plain = "mock-a", region = "south" }, run.Outputs);
    }

    public static void AResourceMockReachesDependents()
    {
        var run = MockEngine.Run(Values.Unknowns, new() { Resource = call => call.Name == "a" ? new { Address = "10.0.0.1" } : null });
        Equal("a-id", run.Outputs["id"]);
        Equal("at 10.0.0.1", run.Outputs["comment"]);
        Equal(new { Comment = "at 10.0.0.1", DisplayName = "b" }, run.Resource("b").Inputs);
    }

    public static void AWrongPropertyFailsTheRun() => Fails(Failures.WrongProperty, null, "Rules[0].CidrBlocks", "Failures.cs");
}
