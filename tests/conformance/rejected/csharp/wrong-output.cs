// error: Cannot implicitly convert type 'Pentaform.Output<string>' to 'Pentaform.Input<long>
using Pentaform;
using Pentaform.Probe.Net;

return Deployment.Run(() =>
{
    var a = new Firewall("a", new() { DisplayName = "a" });
    _ = new Firewall("b", new() { DisplayName = "b", Serial = a.Address });
});
