# error: Missing key "host_name"
from pentaform_probe import net

net.Firewall("a", display_name="a", primary={"port": 80})
