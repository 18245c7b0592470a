import { open } from "./till";

open();
