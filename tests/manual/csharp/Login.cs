using Pentaform;

public sealed class Login : Component
{
    public Login(string name, Input<string> path, ResourceOptions? options = null) : base("shop:index:Login", name, options)
    {
        var password = new Host.Password("password", new() { Length = 20 }, new() { Parent = this });
        var file = new Host.File("file", new() { Path = path, Content = password.Result }, new() { Parent = this });
        Path = file.Path;
        RegisterOutput("path", Path);
    }

    public Output<string> Path { get; }
}
