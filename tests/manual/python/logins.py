import pentaform as pf
import pentaform_host as host


class Login(pf.Component):
    def __init__(self, name: str, opts: pf.ResourceOptions | None = None) -> None:
        super().__init__("shop:index:Login", name, opts)
        child = pf.ResourceOptions(parent=self)
        password = host.Password("password", length=20, opts=child)
        file = host.File("file", path=f"{name}.txt", content=password.result, opts=child)
        self.path = self.output("path", file.path)


def share(draft: pf.Draft) -> None:
    if draft.type == "host:index:File" and draft.get("mode") is None:
        draft.set("mode", "0640")


def program() -> None:
    Login(pf.config.require("user"), pf.ResourceOptions(transforms=[share]))
