include("src/load.jl")
