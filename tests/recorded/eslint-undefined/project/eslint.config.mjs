export default [{ rules: { "no-undef": "error", "no-var": "warn" } }];
