const log = (level, msg, fields) => console.log(JSON.stringify({ level, time: Date.now(), ...fields, msg }));

for (let order = 1000; order < 1070; order++) {
  log(30, "received order", { order, error: null });
  if (order % 9 === 0) log(50, "payment declined", { order });
  if (order % 25 === 20) log(50, "no label printer answered", { order });
  if (order % 30 === 0) log(40, "stock lookup failed: connection refused", { order });
}
