import pentaform as pf
import pentaform_host as host

for number in range(pf.config.require_int("count")):
    host.Value(f"value{number}", input=number)
