import logging

logging.basicConfig(level=logging.INFO, format="%(asctime)s - %(name)s - %(levelname)s - %(message)s")
log = logging.getLogger("shop.orders")
rates = {"EUR": 1.0}
for order in range(1000, 1070):
    currency = "CHF" if order == 1066 else "EUR"
    if order % 9 == 0:
        log.error("payment declined for order %d", order)
    log.info("order %d costs %.2f", order, 12 * rates[currency])
