using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>The run of a program against one stack.</summary>
public static class Deployment
{
    /// <summary>The project's name.</summary>
    public static string Project => Session.Current.Hello.Project;

    /// <summary>The stack's name.</summary>
    public static string Stack => Session.Current.Hello.Stack;

    /// <summary>Runs a program, then its callbacks, and gives the exit status to return from <c>Main</c>.</summary>
    public static int Run(Action program) => Run(Session.AsTask(program));

    /// <inheritdoc cref="Run(Action)"/>
    public static int Run(Func<Task> program)
    {
        try
        {
            using var connection = Connection.Open(Environment.GetEnvironmentVariable("PENTAFORM_ENGINE")
                ?? throw new PentaformException("This is a Pentaform program: run it with `pentaform preview` or `pentaform up`."));
            return new Session(connection).Serve(program) is null ? 1 : 0;
        }
        catch (PentaformException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
        catch (RunEndedException)
        {
            return 1;
        }
    }

    /// <summary>Declares a stack output. Its value may hold outputs at any depth.</summary>
    public static void Output(string name, object? value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Session.Current.Output(name, value, component: null, file, line);
}
