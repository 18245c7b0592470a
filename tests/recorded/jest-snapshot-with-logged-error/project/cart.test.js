test("logs", () => { console.error(new Error("handled")); });
test("receipt", () => {
  expect({ total: 5 }).toMatchSnapshot();
});
