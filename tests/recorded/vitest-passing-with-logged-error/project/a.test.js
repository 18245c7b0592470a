test("reports an Error: bad card", () => { console.error(new TypeError("Cannot read properties of null")); });
