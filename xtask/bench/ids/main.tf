resource "random_id" "id" {
  count       = 1000
  byte_length = 8
}
