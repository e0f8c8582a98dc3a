// error: Required member 'FirewallArgs.DisplayName' must be set
using Pentaform;
using Pentaform.Probe.Net;

return Deployment.Run(() =>
{
    var a = new Firewall("a", new() { DisplayName = "a" });
    _ = new Firewall("b", new() { Comment = a.Address });
});
