export function total(prices: number[]): number {
  return prices.join("+");
}
