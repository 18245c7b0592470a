import t from "dayjs";
console.log(t);
