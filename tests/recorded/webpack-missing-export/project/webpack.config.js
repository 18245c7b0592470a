module.exports = { entry: "./src/index.mjs" };
