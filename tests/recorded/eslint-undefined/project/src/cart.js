export function total(prices) {
  var sum = prices.length;
  return sum + totl;
}
