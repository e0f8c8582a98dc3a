# error: Argument "serial" to "Firewall" has incompatible type "Output[str]"
from pentaform_probe import net

a = net.Firewall("a", display_name="a")
net.Firewall("b", display_name="b", serial=a.address)
