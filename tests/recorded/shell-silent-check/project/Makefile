check:
	bash ci.sh
