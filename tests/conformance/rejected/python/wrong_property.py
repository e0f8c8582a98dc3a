# error: Argument "display_name" to "Firewall" has incompatible type "int"
from pentaform_probe import net

net.Firewall("a", display_name=7)
