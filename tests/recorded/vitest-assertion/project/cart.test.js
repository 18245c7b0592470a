test("adds up", () => {
  expect(2 + 3).toBe(6);
});
