// error: Use format or json
using Pentaform;
using Pentaform.Probe.Net;

return Deployment.Run(() =>
{
    var a = new Firewall("a", new() { DisplayName = "a" });
    _ = new Firewall("b", new() { DisplayName = a.Address.ToString() });
});
