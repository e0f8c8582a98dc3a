"""The same as main.tf."""

import json
from pathlib import Path

import pentaform as pf
import pentaform_standin as standin

var = json.loads(Path("terraform.tfvars.json").read_text())

first = standin.Thing(
    "standin_thing.first",
    name=var["name"],
    note=var["note"],
    size=0.1,
    pin=var["pin"],
    tags={var["note"]: var["note"]},
    anything=var["anything"],
    setting=var["setting"] and {"label_text": var["setting"]},
    rules=[{"label_text": label} for label in var["members"]],
    members=[{"label_text": label} for label in var["members"]],
    zones={label: {"label_text": label} for label in var["members"]},
    doors=[{"label_text": "front", "pin": var["pin"]}],
    parts=[{"data": var["anything"]}, {"data": True}],
    slots={"only": {"data": [1, "one"]}},
)

standin.Thing(
    "standin_thing.second",
    name="second",
    note=standin.get_echo_output(given_text=first.id).answer,
    anything={"some": 1, "none": None},
    members=[{"label_text": first.id}, {"label_text": "fixed"}],
)

standin.Bare(
    "standin_bare.third",
    name="third",
    note=var["note"],
    opts=pf.ResourceOptions(ignore_changes=["*"]),
)
