exports.total = function total(items) {
  return items.reduce((sum, item) => sum + item.price.net, 0);
};
