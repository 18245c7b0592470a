try
{
    System.Console.WriteLine(int.Parse("3 EUR"));
}
catch (System.FormatException e)
{
    throw new System.InvalidOperationException("could not load the price list", e);
}
