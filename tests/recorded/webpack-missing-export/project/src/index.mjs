import { totl } from "./cart.mjs";
console.log(totl);
