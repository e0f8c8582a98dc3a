namespace Pentaform.Sdk;

/// <summary>A call of a function or method.</summary>
/// <param name="token">The function.</param>
/// <param name="args">Its generated args, if any.</param>
/// <param name="options">Its options.</param>
/// <param name="file">The file that calls it.</param>
/// <param name="line">The line that does.</param>
public sealed class Call(string token, object? args, InvokeOptions? options, string file, int line)
{
    /// <summary>The resource whose method this is.</summary>
    public Resource? Receiver { private get; init; }

    /// <summary>The output form.</summary>
    public TOutput Output<TOutput>() where TOutput : Input => Send().View<TOutput>();

    /// <summary>The plain form.</summary>
    public T Wait<T>() => Conversion.To<T>(Session.Current.Wait(Send()), $"The result of {token}", mayBeNull: false);

    /// <summary>The plain form of a function that has no result.</summary>
    public void Wait() => Session.Current.Wait(Send());

    private Node Send()
    {
        var fields = Args.Fields(args);
        if (Receiver is not null)
        {
            fields["__self__"] = Expression.Of(Receiver);
        }
        return Node.Make("invoke", Expression.Present(
            ("token", token), ("args", fields), ("options", options?.ToWire()), ("at", Expression.Place(file, line))));
    }
}
