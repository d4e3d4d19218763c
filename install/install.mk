# make install and make uninstall. The Makefile includes this file.

PREFIX = /usr/local
LIBDIR = $(PREFIX)/lib
# Only these two change the system, so INSTALL="sudo install" keeps the build away from root.
INSTALL = install
RM = rm -f

ifneq ($(filter install uninstall,$(MAKECMDGOALS)),)
ifeq ($(filter /%,$(firstword $(PREFIX))),)
$(error PREFIX is "$(PREFIX)", but it is an absolute path, as in PREFIX="$$HOME/.local")
endif
endif

VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

root = "$(DESTDIR)$(PREFIX)"
libraries = "$(DESTDIR)$(LIBDIR)"
bash_script = $(root)/share/bash-completion/completions/outflank
zsh_script = $(root)/share/zsh/site-functions/_outflank
fish_script = $(root)/share/fish/vendor_completions.d/outflank.fish

.PHONY: install uninstall

build/man/outflank.1: build/outflank
	rm -rf $(@D)
	$< manual --out $(@D)

build/completions/%: build/outflank
	@mkdir -p $(@D)
	$< completions $* > $@

# It depends on PREFIX, which has no date.
build/outflank.pc: FORCE
	@mkdir -p $(@D)
	printf '%s\n' "prefix=$(PREFIX)" "libdir=$(LIBDIR)" "version=$(VERSION)" | \
	    cat - install/outflank.pc.in > $@

install: all build/man/outflank.1 $(addprefix build/completions/,bash zsh fish) build/outflank.pc
	$(INSTALL) -D -t $(root)/bin build/outflank
	$(INSTALL) -D -t $(libraries) build/libteamAB.so
	$(INSTALL) -D -m 644 -t $(libraries) build/libteamAB.a
	$(INSTALL) -D -m 644 -t $(libraries)/pkgconfig build/outflank.pc
	$(INSTALL) -D -m 644 -t $(root)/include/outflank include/teamAB.h framework/reversi_functions.h
	$(INSTALL) -D -m 644 -t $(root)/share/man/man1 build/man/*.1
	$(INSTALL) -D -m 644 build/completions/bash $(bash_script)
	$(INSTALL) -D -m 644 build/completions/zsh $(zsh_script)
	$(INSTALL) -D -m 644 build/completions/fish $(fish_script)

uninstall:
	$(RM) $(root)/bin/outflank $(bash_script) $(zsh_script) $(fish_script)
	$(RM) $(addprefix $(libraries)/,libteamAB.so libteamAB.a pkgconfig/outflank.pc)
	$(RM) $(addprefix $(root)/include/outflank/,teamAB.h reversi_functions.h)
	$(RM) $(root)/share/man/man1/outflank.1 $(root)/share/man/man1/outflank-*.1
