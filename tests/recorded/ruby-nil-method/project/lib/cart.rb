class Cart
  def total(items)
    items.sum { |item| item.price }
  end
end
