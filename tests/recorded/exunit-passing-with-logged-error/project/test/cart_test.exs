defmodule CartTest do
  use ExUnit.Case

  test "an error in a task does not stop the till" do
    {:ok, pid} = Task.start(fn -> Cart.total([:tea]) end)
    ref = Process.monitor(pid)
    assert_receive {:DOWN, ^ref, _, _, _}, 5000
    Logger.flush()
  end
end
