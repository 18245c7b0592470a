// app
import { totl } from "./cart.js";
console.log(totl);
