require "minitest/autorun"

class CartTest < Minitest::Test
  def test_tax
    assert_equal 12, 10 + 1
  end

  def test_empty
    assert_equal 0, [].sum
  end
end
