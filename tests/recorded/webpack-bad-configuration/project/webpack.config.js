module.exports = { entyr: "./src/index.js" };
