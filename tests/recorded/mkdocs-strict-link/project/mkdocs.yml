site_name: Shop
nav: [index.md, errors.md]
