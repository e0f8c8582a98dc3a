using Pentaform.Testing;

var mocks = new Mocks { Resource = call => call.Name == "password" ? new { Result = "hunter2" } : null };
var run = MockEngine.Run(() => new Login("admin", "admin.txt"), mocks);
Assert.Equal("hunter2", run.Resource("file").Inputs["Content"]);

Assert.Equal("LOGIN.JSON", MockEngine.Run(Samples.Outputs, mocks).Outputs["loud"]);
Assert.Equal(3, MockEngine.Run(Samples.Transform, mocks).Resources.Count);
Console.WriteLine("The samples hold.");

/// <summary>Stands in for a test framework, as the .NET SDK comes with none.</summary>
internal static class Assert
{
    public static void Equal(object expected, object? actual)
    {
        if (!expected.Equals(actual))
        {
            throw new InvalidOperationException($"Expected {expected}, but got {actual}.");
        }
    }
}
