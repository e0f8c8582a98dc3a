terraform {
  required_providers {
    standin = { source = "test/standin" }
  }
}

variable "name" {}
variable "note" {}
variable "pin" {}
variable "members" {}
variable "setting" {}
variable "anything" {}

resource "standin_thing" "first" {
  name     = var.name
  note     = var.note
  size     = 0.1
  pin      = var.pin
  tags     = { (var.note) = var.note }
  anything = var.anything
  setting  = var.setting == null ? null : { label_text = var.setting }
  rules    = [for label in var.members : { label_text = label }]
  members  = [for label in var.members : { label_text = label }]
  zones    = { for label in var.members : label => { label_text = label } }
  doors {
    label_text = "front"
    pin        = var.pin
  }
  parts { data = var.anything }
  parts { data = true }
  slots "only" { data = [1, "one"] }
}

data "standin_echo" "token" { given_text = standin_thing.first.id }

resource "standin_thing" "second" {
  name     = "second"
  note     = data.standin_echo.token.answer
  anything = { some = 1, none = null }
  members  = [{ label_text = standin_thing.first.id }, { label_text = "fixed" }]
}

resource "standin_bare" "third" {
  name = "third"
  note = var.note
  lifecycle { ignore_changes = all }
}
