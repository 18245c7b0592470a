export function f(a) {
	debugger;
	let x = a;
	return x;
}
