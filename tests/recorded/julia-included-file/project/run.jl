include("src/cart.jl")

println("pricing the cart")
println(total([2.5, "3.0"]))
