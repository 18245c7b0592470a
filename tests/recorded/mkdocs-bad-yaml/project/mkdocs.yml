site_name: Shop
nav:
  - Home: index.md
   - More: more.md
