using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace Pentaform.Sdk;

/// <summary>Collects the parts of the interpolated string that <see cref="Output.Format"/> is given.</summary>
[InterpolatedStringHandler]
public sealed class FormatHandler
{
    /// <summary>Called by the compiler.</summary>
    public FormatHandler(int literalLength, int formattedCount) => Parts = new(2 * formattedCount + 1);

    internal List<object> Parts { get; }

    /// <summary>Called by the compiler.</summary>
    public void AppendLiteral(string text) => Parts.Add(text);

    /// <summary>Called by the compiler.</summary>
    public void AppendFormatted(object? value, int alignment = 0, string? format = null)
    {
        // The engine writes numbers and booleans, so that they read the same from every language.
        if (alignment == 0 && format is null && value is Input or bool or long or double)
        {
            Parts.Add(value);
            return;
        }
        if (value is Input)
        {
            throw new PentaformException("An output in Output.Format takes no alignment or format. Make its text with Apply.");
        }
        var text = (value is IFormattable formattable ? formattable.ToString(format, CultureInfo.InvariantCulture) : value?.ToString()) ?? "";
        Parts.Add(alignment < 0 ? text.PadRight(-alignment) : text.PadLeft(alignment));
    }
}
