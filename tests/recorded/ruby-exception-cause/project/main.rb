require_relative "lib/config"
begin
  Config.load
rescue KeyError
  raise "could not start"
end
