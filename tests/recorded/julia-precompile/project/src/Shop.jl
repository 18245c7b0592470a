module Shop

const RATE = 0.15
const GROSS = 1 + RAET

end
