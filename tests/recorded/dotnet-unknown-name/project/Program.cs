var total = 3;
System.Console.WriteLine(total + totl);
