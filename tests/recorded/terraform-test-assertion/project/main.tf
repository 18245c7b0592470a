output "port" { value = 80 }
