const log = (level, msg, order) =>
  console.log(`time=${new Date().toISOString()} level=${level} msg="${msg}" order=${order}`);

for (let order = 1000; order < 1070; order++) {
  log("info", "received order", order);
  if (order % 9 === 0) log("error", "payment declined", order);
  if (order % 25 === 20) log("error", "no label printer answered", order);
  if (order % 30 === 0) log("warn", "stock lookup failed: connection refused", order);
}
