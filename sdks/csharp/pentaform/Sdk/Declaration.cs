namespace Pentaform.Sdk;

/// <summary>A resource as the engine is told of it.</summary>
/// <param name="Token">Its type.</param>
/// <param name="Name">Its logical name.</param>
/// <param name="Args">Its generated args, if any.</param>
/// <param name="Options">Its options.</param>
/// <param name="File">The file that declares it.</param>
/// <param name="Line">The line that does.</param>
public sealed record Declaration(string Token, string Name, object? Args, ResourceOptions? Options, string File, int Line)
{
    private Input<string>? _lookup;

    /// <summary>This declaration as a look-up of an object that exists.</summary>
    public Declaration Lookup(Input<string> id) => this with
    {
        _lookup = id ?? throw new PentaformException($"The look-up of \"{Name}\" needs an id, but was given null."),
    };

    internal Node Send()
    {
        var draft = new Draft(Token, Name, Sdk.Args.Fields(Args), Options ?? new());
        foreach (var transform in draft.Options.AllTransforms())
        {
            transform(draft);
        }
        return Node.Make("resource", Expression.Present(
            ("token", Token),
            ("name", Name),
            ("inputs", draft.Inputs),
            ("options", draft.Options.ToWire()),
            ("lookup", Expression.Of(_lookup)),
            ("at", Expression.Place(File, Line))));
    }
}
