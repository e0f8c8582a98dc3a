using System.Runtime.CompilerServices;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>A group of resources with a name of its own. Derive from it, and give its members <c>Parent = this</c>.</summary>
public class Component : Resource
{
    /// <summary>Declares a component. Its <paramref name="type"/> is a token of your own, such as <c>shop:net:Network</c>.</summary>
    public Component(string type, string name, ResourceOptions? options = null, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        : base(Node.Make("component", Expression.Present(
            ("token", type), ("name", name), ("options", options?.ToWire()), ("at", Expression.Place(file, line)))), options)
    {
    }

    /// <summary>Records an output of the component. Not named <c>Output</c>, which would hide that class from derived ones.</summary>
    public void RegisterOutput(string name, object? value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Session.Current.Output(name, value, Node, file, line);
}
