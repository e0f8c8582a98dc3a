using System.Reflection;
using System.Text.Json;
using Pentaform;
using Pentaform.Testing;

namespace Conformance.Tests;

/// <summary>Runs the unit tests, as the .NET SDK comes with no test framework.</summary>
internal static class Runner
{
    public static int RunAll()
    {
        var tests = new[] { typeof(MockTests), typeof(CoreTests) }.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static));
        var results = tests.Select(Passes).ToList();
        Console.WriteLine($"{results.Count(passed => passed)} passed, {results.Count(passed => !passed)} failed");
        return results.Contains(false) ? 1 : 0;
    }

    /// <summary>Compares as JSON, so that collections are compared by their content.</summary>
    public static void Equal(object? expected, object? actual)
    {
        var (wanted, got) = (JsonSerializer.Serialize(expected), JsonSerializer.Serialize(actual));
        if (wanted != got)
        {
            throw new InvalidOperationException($"Expected {wanted}, but got {got}.");
        }
    }

    public static void Fails(Action program, Mocks? mocks, params string[] expected)
    {
        var message = "a run with no error";
        try
        {
            MockEngine.Run(program, mocks);
        }
        catch (PentaformException error)
        {
            message = error.Message;
        }
        if (!expected.All(message.Contains))
        {
            throw new InvalidOperationException($"Expected an error with {string.Join(" and ", expected)}, but got {message}.");
        }
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.CreateDelegate<Action>()();
            return true;
        }
        catch (Exception error)
        {
            Console.Error.WriteLine($"{test.Name}: {error}");
            return false;
        }
    }
}
