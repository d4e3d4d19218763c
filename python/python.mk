# The Python homework's module. The Makefile includes this file.

PYTHON ?= python3

.PHONY: python wheel python-test

python: build/python/othello.py build/python/libteamAB.so

build/python/othello.py: python/othello.py
	install -D -m 644 $< $@

build/python/libteamAB.so: build/libteamAB.so
	install -D $< $@

python-test: python
	PYTHONPATH=build/python $(PYTHON) -B -m unittest discover --start-directory python/tests

wheel:
	rm -rf build/wheel
	$(PYTHON) -m pip wheel --quiet --wheel-dir build/wheel ./python
