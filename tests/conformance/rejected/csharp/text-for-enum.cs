// error: Cannot implicitly convert type 'string' to 'Pentaform.Input<Pentaform.Probe.Net.Protocol>
using Pentaform;
using Pentaform.Probe.Net;

return Deployment.Run(() =>
{
    var a = new Firewall("a", new() { DisplayName = "a" });
    _ = new Firewall("b", new() { DisplayName = a.Address, Rules = [new RuleArgs { Port = 1, Protocol = "tcp" }] });
});
