# error: Argument "primary" to "Firewall" has incompatible type "dict[str, int]"
from pentaform_probe import net

net.Firewall("a", display_name="a", primary={"port": 80})
