check:
	python -m django makemigrations --check --dry-run --settings=settings
