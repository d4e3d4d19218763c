# The Python homework's module. The Makefile includes this file.

PYTHON ?= python3

.PHONY: python python-test python-lint

python: build/python/othello.py build/python/libteamAB.so

build/python/othello.py: python/othello.py
	install -D -m 644 $< $@

build/python/libteamAB.so: build/libteamAB.so
	install -D $< $@

python-test: python
	PYTHONPATH=build/python $(PYTHON) -B -m unittest discover --start-directory python/tests

python-lint:
	cd python && ruff check . && ruff format --check . && mypy
