# make                       the libraries, the outflank program and the Python module, in build/
# make TEAM=07               also libteam07.a, libteam07.so and team07.h
# make play                  one game in the C framework; set BLACK, WHITE, CLOCK or FRAMEWORK
# make submission TEAM=07    the hand-in: build/submission/team07.c and team07.h
# make install               into PREFIX (/usr/local), under DESTDIR; make uninstall undoes it
# make wheel                 the Python module as a wheel, in build/wheel/
# make test                  every test
# make lint                  formatting and lints; needs ruff, mypy and shellcheck
# make benchmark             times every interface and command
# make header                regenerates include/teamAB.h

TEAM = AB
BLACK = AB
WHITE = 21
CLOCK = 180
FRAMEWORK = framework

CARGO ?= cargo
OBJCOPY ?= objcopy
RELEASE = $(or $(CARGO_TARGET_DIR),target)/release

DIGITS = 0 1 2 3 4 5 6 7 8 9
TEAMS = AB $(foreach tens,$(DIGITS),$(addprefix $(tens),$(DIGITS)))
ifneq ($(words $(TEAM)) $(filter $(TEAMS),$(TEAM)),1 $(TEAM))
$(error TEAM is "$(TEAM)", but a team's number has two digits, as in TEAM=07)
endif

team_files = build/libteam$1.a build/libteam$1.so build/team$1.h

.PHONY: all play submission test lint benchmark header clean FORCE
.DELETE_ON_ERROR:
.PRECIOUS: $(RELEASE)/liboutflank.a
.SECONDARY:

all: $(call team_files,AB) $(call team_files,$(TEAM)) build/outflank python

include python/python.mk install/install.mk

# Cargo knows what is stale, and leaves a fresh file's date alone.
$(RELEASE)/liboutflank.a: FORCE
	$(CARGO) build --release --locked $(CARGO_FLAGS)

$(RELEASE)/outflank: $(RELEASE)/liboutflank.a ;

build/outflank: $(RELEASE)/outflank
	install -D $< $@

# Two plain Rust archives in one program would share one engine, or clash. So each team's engine
# is linked into one object beforehand, and every symbol but the entry is made local.
build/objects/team%.o: $(RELEASE)/liboutflank.a
	@mkdir -p $(@D)
	$(LD) -r --gc-sections --force-group-allocation -u teamABMove -o $@ $<
	$(OBJCOPY) --strip-unneeded --wildcard --keep-symbol='*outflank*' \
	    --remove-section=.llvmbc --remove-section=.llvmcmd \
	    --redefine-sym teamABMove=team$*Move --keep-global-symbol=team$*Move $@

build/libteam%.a: build/objects/team%.o
	$(AR) rcs $@ $<

build/libteam%.so: build/objects/team%.o
	$(CC) -shared -pthread -Wl,--gc-sections,--discard-all,-z,defs -o $@ $<

build/team%.h: include/teamAB.h
	@mkdir -p $(@D)
	sed -E 's/(team|team |TEAM_)AB/\1$*/g' $< > $@

# The script reads these from its environment, so a path may hold spaces.
export TEAM BLACK WHITE CLOCK FRAMEWORK CC MAKE
play: all
	@sh play/play.sh

submission: build/team$(TEAM).h $(RELEASE)/liboutflank.a
	@install -D -m 644 -t build/submission $<
	@$(RELEASE)/outflank-submission $(TEAM) build/submission/team$(TEAM).c

test: all python-test
	$(CARGO) test --locked --workspace

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	$(CARGO) clippy --locked --package outflank --profile hand-in \
	    --no-default-features --features hand-in -- -D warnings
	ruff check
	ruff format --check
	mypy --strict python benchmark cli/src/arena/players/host.py
	shellcheck .ci/* play/play.sh

benchmark: all
	@$(MAKE) --silent submission TEAM=AB > /dev/null
	@$(PYTHON) -B benchmark/run.py

header:
	UPDATE_HEADER=1 $(CARGO) test --test c_header

clean:
	rm -rf build
	$(CARGO) clean
