[
  (_section)
  (indented)
  (gutter)
] @fold
