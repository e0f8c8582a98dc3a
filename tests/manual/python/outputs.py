import pentaform as pf
import pentaform_host as host

password = host.Password("password", length=20)
file = host.File("login", path="login.json", content=pf.json({"password": password.result}))
pf.output("summary", pf.format("wrote {}", file.path))
pf.output("loud", file.path.apply(str.upper))
