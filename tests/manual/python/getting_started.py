import pentaform as pf
import pentaform_host as host

password = host.Password("password", length=pf.config.get_int("length", 24))

settings = host.File(
    "settings",
    path="settings.env",
    content=pf.format("PASSWORD={}\n", password.result),
    mode="0600",
)

pf.output("path", settings.path)
