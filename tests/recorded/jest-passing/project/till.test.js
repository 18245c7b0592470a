test("logs TypeError: failed to open", () => {
  console.error(new TypeError("failed to open the till"));
});
