const { total } = require("./src/cart");

console.log(total([{ name: "tea" }]));
