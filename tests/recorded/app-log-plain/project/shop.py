import logging

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
log = logging.getLogger("shop")
for order in range(1000, 1070):
    log.info("received order %d", order)
    if order % 9 == 0:
        log.error("payment declined for order %d", order)
    if order % 25 == 20:
        log.error("no label printer answered for parcel %d", order)
    if order % 30 == 0:
        log.warning("stock lookup failed, using the cached count")
log.info("batch done, error report sent")
