defmodule Cart do
  def total(prices), do: add_up(prices)
end
