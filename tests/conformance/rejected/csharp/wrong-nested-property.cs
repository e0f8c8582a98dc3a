// error: Cannot implicitly convert type 'bool' to 'Pentaform.Input<long>
using Pentaform;
using Pentaform.Probe.Net;

return Deployment.Run(() =>
{
    var a = new Firewall("a", new() { DisplayName = "a" });
    _ = new Firewall("b", new() { DisplayName = a.Address, Rules = [new RuleArgs { Port = true }] });
});
