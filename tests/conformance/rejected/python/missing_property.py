# error: Missing named argument "display_name"
from pentaform_probe import net

net.Firewall("a")
