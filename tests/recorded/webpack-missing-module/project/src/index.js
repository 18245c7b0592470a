import "./cart";
