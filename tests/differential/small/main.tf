variable "prefix" {}
variable "text" {}
variable "names" {}
variable "days" {}
variable "ignored" {}
variable "generation" {}

resource "random_pet" "name" {
  prefix = var.prefix
  length = 4
}
resource "random_password" "secret" {
  length  = 20 + var.ignored
  special = false
  keepers = { generation = var.generation }
  lifecycle { ignore_changes = [length] }
}
resource "random_integer" "wide" {
  min = 9007199254740993
  max = 9007199254740993
}
resource "random_shuffle" "order" {
  input = var.names
  seed  = "fixed"
}
resource "random_id" "early" {
  byte_length = 16
  keepers     = { generation = var.generation }
  lifecycle { create_before_destroy = true }
}

resource "local_file" "greeting" {
  filename = "out/greeting"
  content  = "${var.text}, ${random_pet.name.id}"
}
resource "local_file" "each" {
  for_each = toset(var.names)
  filename = "out/${each.key}"
  content  = each.key
}
data "local_file" "greeting" { filename = local_file.greeting.filename }
resource "local_sensitive_file" "copy" {
  filename = "out/copy"
  content  = "${data.local_file.greeting.content} ${random_password.secret.result}"
}
# The data source's argument is known even while its read has to wait.
resource "local_file" "pointer" {
  filename = "out/pointer"
  content  = data.local_file.greeting.filename
}

resource "time_offset" "later" {
  base_rfc3339 = "2020-02-27T00:00:00Z"
  offset_days  = var.days
}
resource "time_static" "fixed" {
  rfc3339  = time_offset.later.rfc3339
  triggers = { kept = "kept", ignored = "${var.ignored}" }
  lifecycle { ignore_changes = [triggers["ignored"]] }
}

resource "tls_private_key" "key" { algorithm = "ED25519" }
resource "tls_self_signed_cert" "site" {
  private_key_pem       = tls_private_key.key.private_key_pem
  validity_period_hours = 1000
  early_renewal_hours   = var.days
  allowed_uses          = ["server_auth"]
  subject { common_name = random_pet.name.id }
}

output "greeting" { value = data.local_file.greeting.content }
output "order" { value = random_shuffle.order.result }
output "wide" { value = random_integer.wide.result }
