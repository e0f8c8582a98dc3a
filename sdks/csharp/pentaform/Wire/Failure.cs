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
        var ownFrame = $"at {typeof(Session).FullName}.";
        var trace = error.ToString().Split('\n').Where(line => !line.TrimStart().StartsWith(ownFrame, StringComparison.Ordinal));
        return Expression.Present(
            ("type", "fail"),
            ("message", error is PentaformException ? error.Message : string.Join('\n', trace)),
            ("at", place is null ? callbackPlace : Expression.Place(place.GetFileName()!, place.GetFileLineNumber())));
    }
}
