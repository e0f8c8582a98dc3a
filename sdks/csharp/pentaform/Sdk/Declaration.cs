namespace Pentaform.Sdk;

/// <summary>A resource as the engine is told of it.</summary>
/// <param name="token">Its type.</param>
/// <param name="name">Its logical name.</param>
/// <param name="args">Its generated args, if any.</param>
/// <param name="options">Its options.</param>
/// <param name="file">The file that declares it.</param>
/// <param name="line">The line that does.</param>
public sealed class Declaration(string token, string name, object? args, ResourceOptions? options, string file, int line)
{
    private Input<string>? _lookup;

    internal ResourceOptions? Options => options;

    /// <summary>Makes this declaration a look-up of an object that exists.</summary>
    public Declaration Lookup(Input<string> id)
    {
        _lookup = id ?? throw new PentaformException($"The look-up of \"{name}\" needs an id, but was given null.");
        return this;
    }

    internal Node Send()
    {
        var draft = new Draft(token, name, Args.Fields(args), options ?? new());
        foreach (var transform in draft.Options.AllTransforms())
        {
            transform(draft);
        }
        return Node.Make("resource", Expression.Present(
            ("token", token),
            ("name", name),
            ("inputs", draft.Inputs),
            ("options", draft.Options.ToWire()),
            ("lookup", Expression.Of(_lookup)),
            ("at", Expression.Place(file, line))));
    }
}
