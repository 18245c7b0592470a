const RATES = Dict("NZ" => 0.15)

rate(country) = RATES[country]

task = Threads.@spawn rate("AU")
println(fetch(task))
