# error: has no attribute "hostname"
from pentaform_probe import net

print(net.Firewall("a", display_name="a").primary.hostname)
