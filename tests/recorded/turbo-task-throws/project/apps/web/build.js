const cfg = {};
console.log(cfg.site.url);
