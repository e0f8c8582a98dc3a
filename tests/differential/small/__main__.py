"""The same as main.tf."""

import json
from pathlib import Path

import pentaform as pf
import pentaform_local as local
import pentaform_random as random
import pentaform_time as time
import pentaform_tls as tls

var = json.loads(Path("terraform.tfvars.json").read_text())

pet = random.Pet("random_pet.name", prefix=var["prefix"], length=4)
secret = random.Password(
    "random_password.secret",
    length=20 + var["ignored"],
    special=False,
    keepers={"generation": var["generation"]},
    opts=pf.ResourceOptions(ignore_changes=["length"]),
)
wide = random.Integer("random_integer.wide", min=2**53 + 1, max=2**53 + 1)
order = random.Shuffle("random_shuffle.order", inputs=var["names"], seed="fixed")
random.Id(
    "random_id.early",
    byte_length=16,
    keepers={"generation": var["generation"]},
    opts=pf.ResourceOptions(create_before_delete=True),
)

greeting = local.File(
    "local_file.greeting", filename="out/greeting", content=pf.format("{}, {}", var["text"], pet.id)
)
for name in var["names"]:
    local.File(f'local_file.each["{name}"]', filename=f"out/{name}", content=name)
read = local.get_file_output(filename=greeting.filename)
local.SensitiveFile(
    "local_sensitive_file.copy",
    filename="out/copy",
    content=pf.format("{} {}", read.content, secret.result),
)
local.File("local_file.pointer", filename="out/pointer", content=read.filename)

later = time.Offset(
    "time_offset.later", base_rfc3339="2020-02-27T00:00:00Z", offset_days=var["days"]
)
time.Static(
    "time_static.fixed",
    rfc3339=later.rfc3339,
    triggers={"kept": "kept", "ignored": str(var["ignored"])},
    opts=pf.ResourceOptions(ignore_changes=["triggers.ignored"]),
)

key = tls.PrivateKey("tls_private_key.key", algorithm="ED25519")
tls.SelfSignedCert(
    "tls_self_signed_cert.site",
    private_key_pem=key.private_key_pem,
    validity_period_hours=1000,
    early_renewal_hours=var["days"],
    allowed_uses=["server_auth"],
    subjects=[{"common_name": pet.id}],
)

pf.output("greeting", read.content)
pf.output("order", order.results)
pf.output("wide", wide.result)
