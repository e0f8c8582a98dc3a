resource "aws_vpc" "vpc" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "subnet" {
  count      = 3
  vpc_id     = aws_vpc.vpc.id
  cidr_block = "10.0.${count.index}.0/24"
}

resource "aws_security_group" "group" {
  count  = 3
  vpc_id = aws_vpc.vpc.id
  name   = "group${count.index}"
}

resource "aws_route_table" "routes" {
  count  = 3
  vpc_id = aws_vpc.vpc.id
}
