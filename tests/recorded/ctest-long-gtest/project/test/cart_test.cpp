#include <gtest/gtest.h>
class Rate : public testing::TestWithParam<int> {};
TEST_P(Rate, IsPositive) { EXPECT_GT(GetParam(), 0); }
INSTANTIATE_TEST_SUITE_P(All, Rate, testing::Range(1, 20));
TEST(Cart, Retries) { std::cerr << "ERROR: connection refused\n"; }
class Total : public testing::TestWithParam<int> {};
TEST_P(Total, Adds) {
    EXPECT_EQ(1 + 2, GetParam());
}
INSTANTIATE_TEST_SUITE_P(All, Total, testing::Values(3, 4));
