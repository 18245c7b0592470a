test("a", () => { require("./cart").a() });
