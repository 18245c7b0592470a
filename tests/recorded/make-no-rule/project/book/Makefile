book.txt: intro.txt
	cat $^ > $@
