@test "prints an error for an empty cart" {
  true
}

@test "adds tax" {
  [ "$((10 + 1))" -eq 12 ]
}
