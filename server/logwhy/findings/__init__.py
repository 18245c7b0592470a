"""What single messages mean: the rules, and the lines they match."""
