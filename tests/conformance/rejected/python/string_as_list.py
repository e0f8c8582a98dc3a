# error: List item 0 has incompatible type
from pentaform_probe import net

net.Firewall("a", display_name="a", rules=[{"port": 22, "cidr_blocks": "10.0.0.0/8"}])
