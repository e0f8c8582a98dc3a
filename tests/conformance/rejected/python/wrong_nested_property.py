# error: TypedDict item "port"
from pentaform_probe import net

net.Firewall("a", display_name="a", primary=net.EndpointArgs(host_name="h", port="80"))
