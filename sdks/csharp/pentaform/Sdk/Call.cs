namespace Pentaform.Sdk;

/// <summary>A call of a function or method.</summary>
/// <param name="Token">The function.</param>
/// <param name="Args">Its generated args, if any.</param>
/// <param name="Options">Its options.</param>
/// <param name="File">The file that calls it.</param>
/// <param name="Line">The line that does.</param>
public sealed record Call(string Token, object? Args, InvokeOptions? Options, string File, int Line)
{
    /// <summary>The resource whose method this is.</summary>
    public Resource? Receiver { get; init; }

    /// <summary>The output form.</summary>
    public TOutput Output<TOutput>() where TOutput : Input => Send().View<TOutput>();

    /// <summary>The plain form.</summary>
    public T Wait<T>() => Conversion.To<T>(Session.Current.Wait(Send()), $"The result of {Token}", mayBeNull: false);

    /// <summary>The plain form of a function that has no result.</summary>
    public void Wait() => Session.Current.Wait(Send());

    private Node Send()
    {
        var args = Sdk.Args.Fields(Args);
        if (Receiver is not null)
        {
            args["__self__"] = Expression.Of(Receiver);
        }
        return Node.Make("invoke", Expression.Present(
            ("token", Token), ("args", args), ("options", Options?.ToWire()), ("at", Expression.Place(File, Line))));
    }
}
