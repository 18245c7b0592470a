const till = require("./till");

till.open();
