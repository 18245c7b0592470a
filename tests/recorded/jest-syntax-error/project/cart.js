exports.total = (a) => {
  return a +;
};
