# error: has no attribute "upper"
from pentaform_probe import net

net.Firewall("a", display_name="a").comment.apply(lambda comment: comment.upper())
