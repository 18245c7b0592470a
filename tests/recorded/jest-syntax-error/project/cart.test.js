const c = require("./cart");
test("a", () => {});
