export function f(x?: string) {
  return x.length;
}
