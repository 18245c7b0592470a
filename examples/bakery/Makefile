.PHONY: clean compile menu test

clean:
	-rm menu.txt

compile:
	python -m compileall bakery tests

menu:
	python -m bakery.menu | tee menu.txt

test:
	python -m pytest -v
