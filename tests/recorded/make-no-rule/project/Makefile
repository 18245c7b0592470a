all:
	-rm stale.txt
	$(MAKE) -C book
