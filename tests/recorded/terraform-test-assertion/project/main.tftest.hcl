run "port" {
  command = plan
  assert {
    condition     = output.port == 443
    error_message = "must use TLS"
  }
}
