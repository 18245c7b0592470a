const { total } = require("./cart");

test("adds up", () => {
  expect(total([{ price: { net: 5 } }])).toBe(6);
});

test("takes free items", () => {
  expect(total([{}])).toBe(0);
});
