using Test

discount(price) = price - 1
cheapest(prices) = sort(prices)[0]

@testset "shop" begin
    @testset "discount" begin
        @test discount(10) == 8
        @test discount(1) == 0
    end
    @testset "cheapest" begin
        @test cheapest([3, 2]) == 2
    end
end
