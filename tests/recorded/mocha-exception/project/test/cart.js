const { total } = require("../cart");

describe("cart", () => {
  it("gives no error when empty", () => void total([]));
  it("takes free items", () => void total([{}]));
});
