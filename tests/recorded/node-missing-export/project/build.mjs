import { totl } from "./cart.mjs";
