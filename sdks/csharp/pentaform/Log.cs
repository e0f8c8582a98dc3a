using Pentaform.Sdk;

namespace Pentaform;

/// <summary>Messages that the engine shows once their text is known.</summary>
public static class Log
{
    /// <summary>Shows a note.</summary>
    public static void Info(Input<string> message) => Send("info", message);

    /// <summary>Shows a warning.</summary>
    public static void Warning(Input<string> message) => Send("warning", message);

    /// <summary>Shows an error, and fails the run.</summary>
    public static void Error(Input<string> message) => Send("error", message);

    private static void Send(string level, Input message) =>
        Session.Current.Send(new() { ["type"] = "log", ["level"] = level, ["message"] = Expression.Of(message) });
}
