using Test

function quantity(text)
    try
        return parse(Int, text)
    catch exception
        @error "Failed to read a quantity" text exception
        return 0
    end
end

@testset "error handling" begin
    @test quantity("many") == 0
    @test_throws BoundsError [1][2]
    @test_broken quantity("2.0") == 2
end
