module example.com/shop

go 1.22

requires example.com/till v1.0.0
