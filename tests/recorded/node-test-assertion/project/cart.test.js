const assert = require("node:assert");
const test = require("node:test");

test("adds up", () => {
  assert.strictEqual(2 + 3, 6);
});
