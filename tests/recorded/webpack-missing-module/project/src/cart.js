// cart
import { r } from "./taxes";
console.log(r);
