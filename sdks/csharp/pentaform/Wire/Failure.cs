using System;
using System.Diagnostics;
using System.Linq;
using System.Text.Json.Nodes;

namespace Pentaform.Sdk;

/// <summary>The message that tells the engine of an exception in the user's code.</summary>
internal static class Failure
{
    public static JsonObject Of(Exception error, JsonObject? callbackPlace)
    {
        var place = new StackTrace(error, fNeedFileInfo: true).GetFrames().FirstOrDefault(frame => frame.GetFileName() is not null);
        var trace = error.ToString().Split('\n').Where(line => !IsOwnFrame(line));
        return Expression.Present(
            ("type", "fail"),
            ("message", error is PentaformException ? error.Message : string.Join('\n', trace)),
            ("at", place is null ? callbackPlace : Expression.Place(place.GetFileName()!, place.GetFileLineNumber())));
    }

    private static bool IsOwnFrame(string line) => line.TrimStart().StartsWith("at Pentaform.", StringComparison.Ordinal) && line.TrimEnd().EndsWith(')');
}
