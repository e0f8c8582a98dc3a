variable "endpoint" {}
variable "stage" {}
variable "net" {}
variable "capacity" {}
variable "generation" {}
variable "ports" {}
variable "parameters" {}

provider "aws" {
  region            = "us-west-2"
  max_retries       = 2
  s3_use_path_style = true
  http_proxy        = var.endpoint
  https_proxy       = var.endpoint
}

module "typical" {
  source = "./typical"
  stage  = var.stage
  net    = var.net
}
module "scaling" {
  source     = "./scaling"
  capacity   = var.capacity
  generation = var.generation
}

resource "aws_security_group" "ports" {
  name = "ports-${var.generation}"
  tags = { Ignored = var.stage }
  dynamic "ingress" {
    for_each = var.ports
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
  lifecycle {
    create_before_destroy = true
    ignore_changes        = [tags]
  }
}
resource "aws_ssm_parameter" "each" {
  for_each         = toset(var.parameters)
  name             = each.key
  type             = "SecureString"
  value_wo         = "hidden in stage ${var.stage}"
  value_wo_version = var.net + 1
}

output "subnet_count" { value = module.typical.subnet_count }
output "ami" { value = module.typical.ami }
output "account" { value = module.typical.account }
