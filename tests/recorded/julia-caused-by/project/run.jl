function load_prices()
    try
        return read("prices.csv", String)
    catch
        error("the shop cannot open")
    end
end

load_prices()
