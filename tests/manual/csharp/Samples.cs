using Pentaform;

public static class Samples
{
    public static void Outputs()
    {
        var password = new Host.Password("password", new() { Length = 20 });
        var content = Output.Json(new { password = password.Result });
        var file = new Host.File("login", new() { Path = "login.json", Content = content });
        Deployment.Output("summary", Output.Format($"wrote {file.Path}"));
        Deployment.Output("loud", file.Path.Apply(path => path.ToUpperInvariant()));
    }

    public static void Transform()
    {
        new Login("admin", "admin.txt", new() { Transforms = [draft => draft.Options = draft.Options with { Protect = true }] });
    }
}
