module Config
  def self.load = ENV.fetch("SHOP_URL")
end
