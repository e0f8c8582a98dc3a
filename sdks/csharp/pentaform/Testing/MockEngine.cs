using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Linq;
using System.Threading.Tasks;
using Pentaform.Sdk;

namespace Pentaform.Testing;

/// <summary>Unit tests of programs: the real engine resolves, and the test stands in for every provider.</summary>
public static class MockEngine
{
    /// <summary>Runs a program as <c>pentaform up</c> would on an empty stack with these settings, and throws if that fails.</summary>
    /// <remarks>Call it in the project's folder or below. <c>PENTAFORM_BIN</c> names the binary if it is not on <c>PATH</c>.</remarks>
    public static Run Run(Action program, Mocks? mocks = null, IReadOnlyDictionary<string, string>? config = null) =>
        Run(Session.AsTask(program), mocks, config);

    /// <inheritdoc cref="Run(Action, Mocks, IReadOnlyDictionary{string, string})"/>
    public static Run Run(Func<Task> program, Mocks? mocks = null, IReadOnlyDictionary<string, string>? config = null)
    {
        using var engine = Start(config?.Select(setting => $"--config={setting.Key}={setting.Value}") ?? []);
        try
        {
            var complaint = engine.StandardError.ReadToEndAsync();
            PentaformException Ended() => new($"`pentaform mock` ended with no report. {complaint.Result}".TrimEnd());

            using var connection = Connection.Open(engine.StandardOutput.ReadLine() ?? throw Ended());
            var session = new Session(connection, (mocks ?? new()).Answer);
            // On another thread, so that what the program awaits does not need the test runner's.
            var report = Task.Run(() => session.Serve(program)).GetAwaiter().GetResult() ?? throw Ended();
            return report.Texts("errors") is [_, ..] errors ? throw new PentaformException(string.Join('\n', errors)) : new(report);
        }
        finally
        {
            if (!engine.WaitForExit(TimeSpan.FromSeconds(5)))
            {
                engine.Kill();
            }
        }
    }

    private static Process Start(IEnumerable<string> settings)
    {
        var binary = Environment.GetEnvironmentVariable("PENTAFORM_BIN") is { Length: > 0 } named ? named : "pentaform";
        try
        {
            return Process.Start(new ProcessStartInfo(binary, ["mock", .. settings]) { RedirectStandardOutput = true, RedirectStandardError = true })!;
        }
        catch (Win32Exception)
        {
            throw new PentaformException($"Cannot start {binary}: put it on PATH, or set PENTAFORM_BIN.");
        }
    }
}
