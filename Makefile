# make            builds build/kumite
# make deps demo  installs what is missing, then compares, tunes and plots
# make deps test  runs the tests
# make install | uninstall  take PREFIX (/usr/local) and DESTDIR; make deb | dist write to build/
# make notebooks  runs the studies and saves their outputs; notebooks-check tries them with few games
# make lint | sanitize | fuzz | bench | format | clean

BUILD ?= build
CFLAGS ?= -O3 -g
LIBRARIES := sqlite3 inih popt jansson libxxhash ncursesw

# A match must give the same bits everywhere: no fused multiply-add, no -ffast-math, no -march=native.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wno-psabi $(if $(WERROR),-Werror)
LANGUAGE := -std=c23 -ffp-contract=off -D_GNU_SOURCE -I. $(if $(BASELINE),-DKUMITE_BASELINE)
INSTRUMENT := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INSTRUMENT) $(CPPFLAGS) $(CFLAGS) -pthread
LINK = $(CC) $(INSTRUMENT) $(CFLAGS) $(LDFLAGS) -pthread
LDLIBS = $(shell pkg-config --libs $(LIBRARIES) $(MPI)) -lm

# Open MPI is used if it is installed, unless MPI is set to nothing. The file notes which, to rebuild on a change.
MPI ?= $(if $(SANITIZE),,$(shell pkg-config --exists ompi-c && echo ompi-c))
MPI_FLAGS = $(if $(MPI),-DKUMITE_MPI $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(MPI))))

FOLDERS := games evaluators agents db harness
MAIN := harness/cli/main.c
SOURCES := $(filter-out $(MAIN),$(sort $(shell find $(FOLDERS) -name '*.c' -not -path '*/examples/*')))
STARTERS := games/examples/starter/* evaluators/examples/*
EMBEDDED := $(sort $(wildcard $(STARTERS) agents/presets/*/*.ini db/*.sql db/migrations/*.sql harness/*/*.html))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))
BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))
ALL_C := $(sort $(shell find $(FOLDERS) tests -name '*.[ch]'))
ALL_PYTHON := $(sort $(shell find $(FOLDERS) tests $(wildcard docs notebooks) .ci -name '*.py'))

MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN) --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all deps mpi demo test sanitize lint format bench clean FORCE

all: $(BUILD)/kumite plugins

# Everything waits for this check of the compiler, which in `make deps demo` waits for the packages.
READY := $(BUILD)/compiler.checked
$(READY): | $(filter deps,$(MAKECMDGOALS))
	@printf '#if __GNUC__ < 16 && __clang_major__ < 22\n#error\n#endif\n' | $(CC) -E - > /dev/null 2>&1 || \
	    { echo "kumite needs GCC 16 or later, and '$(CC)' is not that; name one, as in: make CC=gcc-16" >&2; exit 1; }
	@mkdir -p $(@D) && touch $@

deps:
	@sh .ci/deps $(filter notebooks lint mpi fuzz,$(MAKECMDGOALS))

demo: $(BUILD)/kumite
	@rm -rf $(BUILD)/demo && mkdir $(BUILD)/demo
	@cd $(BUILD)/demo && PATH="$(abspath $(BUILD)):$$PATH" && \
	show() { printf '\n$$ %s\n' "$$*"; "$$@"; } && \
	show kumite compare puzzle --games 400 && \
	show kumite plot -o levels.png && \
	show kumite tune puzzle normal -o tuned.ini && \
	show kumite plot -o tuning.png
	@printf '\nThe plots, the tuned agent and the database are in %s\n' $(BUILD)/demo

$(BUILD)/kumite: $(MAIN:%.c=$(BUILD)/%.o) $(BUILD)/libkumite.a
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/libkumite.a: $(OBJECTS)
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(READY)
	@mkdir -p $(@D) && echo "cc $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/harness/cluster/link.o $(BUILD)/harness/cluster/link.c.tidy: private LANGUAGE += $(MPI_FLAGS)
$(BUILD)/harness/cluster/link.o: $(BUILD)/mpi.flags
$(BUILD)/mpi.flags: FORCE | $(READY)
	@mkdir -p $(@D) && echo '$(MPI_FLAGS)' | cmp -s - $@ || echo '$(MPI_FLAGS)' > $@
mpi: all

# Presets and SQL are compiled in. Their list is made anew each time, and replaced only if it differs.
$(BUILD)/embedded.c: FORCE
	@mkdir -p $(@D) && sh games/base/embed.sh $(EMBEDDED) > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/embedded.o: $(BUILD)/embedded.c | $(READY)
	@$(COMPILE) --embed-dir=. -MMD -MP -c -o $@ $<

# What a plugin is built with: the headers that the built-in evaluators see, and the code behind them.
HEADER_USERS := $(filter evaluators/%,$(SOURCES)) games/task.c games/store.c
PLUGIN_KIT := $(BUILD)/include/kumite/games/game.h $(BUILD)/lib/libkumite-games.a
.PHONY: plugins
plugins: $(PLUGIN_KIT) $(BUILD)/tetromino.so

$(BUILD)/include/kumite/games/game.h: $(filter games/%.h evaluators/%,$(ALL_C)) harness/install/headers.sh | $(READY)
	@$(CC) $(LANGUAGE) -MM $(HEADER_USERS) | sh harness/install/headers.sh $(BUILD)/include/kumite

$(BUILD)/games/%.o: LANGUAGE += -fPIC -fvisibility=hidden
$(BUILD)/lib/libkumite-games.a: $(filter $(BUILD)/games/%,$(OBJECTS))
	@mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/tetromino.so: $(wildcard games/examples/tetromino/*.[ch]) $(BUILD)/include/kumite/games/game.h
	@echo "cc $@"
	@$(filter-out -I.,$(COMPILE)) -I$(BUILD)/include/kumite $(LDFLAGS) -shared -fPIC -o $@ $(filter %.c,$^)

PREFIX ?= /usr/local
export PREFIX DESTDIR
.PHONY: install uninstall deb dist
all: $(BUILD)/kumite.1

$(BUILD)/kumite.1: $(BUILD)/kumite harness/install/manual.sh
	@sh harness/install/manual.sh $(BUILD)/kumite > $@

install: all
	@sh harness/install/install.sh $(BUILD) "$$DESTDIR" "$$PREFIX"

uninstall:
	@sh harness/install/uninstall.sh "$$DESTDIR$$PREFIX"

deb: all
	@sh harness/install/deb.sh $(BUILD)

dist: RELEASE = kumite-$(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' $(MAIN))
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=$(RELEASE)/ -o $(BUILD)/$(RELEASE).tar.gz HEAD

$(BUILD)/tests/support.a: $(TEST_SUPPORT)
	@mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^

$(TESTS) $(BENCHMARKS): %: %.o $(BUILD)/tests/support.a $(BUILD)/libkumite.a
	@$(LINK) -o $@ $^ -lcmocka $(LDLIBS)

# The external game that the relay is tested and timed with.
$(BUILD)/tests/test_external.run: $(BUILD)/tests/programs/trivial_game
$(BUILD)/tests/programs/trivial_game: %: %.o
	@$(LINK) -o $@ $<

# `make build/tests/test_NAME.run` runs one suite, from the top of the tree.
$(BUILD)/tests/%.run: $(BUILD)/tests/% all FORCE
	@KUMITE="$(abspath $(BUILD)/kumite)" $< > $<.log 2>&1; status=$$?; cat $<.log; exit $$status

test: $(TESTS:%=%.run)

# A game that costs next to nothing, for the tests and measurements of long runs.
$(TESTS:%=%.run): $(BUILD)/tests/dice.so
$(BUILD)/tests/dice.so: tests/programs/dice.c $(BUILD)/include/kumite/games/game.h
	@mkdir -p $(@D) && $(COMPILE) $(LDFLAGS) -shared -fPIC -o $@ $<

# Writes tests/data/format-N.db for the current format. Keep those of earlier formats: they test migrations.
.PHONY: sample-database
sample-database: all $(BUILD)/tests/dice.so
	@sh tests/data/sample_database.sh "$(abspath $(BUILD)/kumite)"

bench: all $(BUILD)/tests/dice.so $(BUILD)/tests/programs/trivial_game
	@python3 tests/bench/speed.py $(BUILD)

# The thread sanitizer has nothing to watch in a suite that starts neither a thread nor the program. It also
# leaves out three that are slow under it: test_resume takes their commands through the same threads.
THREADED = $(filter-out %_tune_command %_calibrate %_views, \
    $(basename $(shell grep -lE 'pthread|support/(command|terminal)\.h' tests/test_*.c)))
# A fault must not pass for the program's own exit status of 1.
sanitize: export ASAN_OPTIONS = exitcode=99
sanitize: export UBSAN_OPTIONS = exitcode=99
sanitize: | $(READY)
	$(MAKE) test BUILD=$(BUILD)/address SANITIZE=address,undefined CFLAGS='-O1 -g1'
	$(MAKE) $(THREADED:%=$(BUILD)/thread/%.run) BUILD=$(BUILD)/thread SANITIZE=thread CFLAGS='-O2 -g1'

# Each parser gets FUZZ_SECONDS under libFuzzer. What it learns, and any input that fails, stays in build/fuzz.
FUZZ_SECONDS ?= 60
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
.PHONY: fuzz
fuzz: | $(READY)
	$(MAKE) $(FUZZERS:$(BUILD)/%=$(BUILD)/fuzz/%.fuzzed) BUILD=$(BUILD)/fuzz CC=clang-22 CFLAGS='-O1 -g' WERROR= \
	    SANITIZE=fuzzer-no-link,address,undefined

$(FUZZERS): %: %.o $(BUILD)/libkumite.a
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

$(BUILD)/tests/fuzz/%.fuzzed: $(BUILD)/tests/fuzz/% FORCE
	@mkdir -p $<.corpus && cd $(<D) && ./$* -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=20 -verbosity=0 \
	    -print_final_stats=1 -print_funcs=0 $*.corpus "$(abspath tests/fuzz/seeds/$*)"

# `make build/PATH.c.tidy` checks one file.
$(BUILD)/%.c.tidy: %.c $(BUILD)/%.o .clang-tidy
	@clang-tidy-22 --quiet $< -- $(LANGUAGE) > $@ 2>&1 || { cat $@; exit 1; }

lint: $(patsubst %,$(BUILD)/%.tidy,$(filter %.c,$(ALL_C)))
	@clang-format-22 --dry-run --Werror $(ALL_C)
	@sh .ci/includes
	@flake8 $(ALL_PYTHON)
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(ALL_PYTHON)

NOTEBOOKS := $(sort $(wildcard notebooks/*.ipynb))
NBCONVERT = KUMITE="$(abspath $(BUILD)/kumite)" PYDEVD_DISABLE_FILE_VALIDATION=1 jupyter-nbconvert --log-level=WARN
EXECUTE := --to notebook --execute --ExecutePreprocessor.timeout=-1 --ExecutePreprocessor.record_timing=False
.PHONY: notebooks notebooks-check

# One at a time, since each uses every core, and one takes timings.
notebooks: $(BUILD)/kumite
	$(NBCONVERT) $(EXECUTE) --inplace $(NOTEBOOKS)

# The linters pass over the blank lines between cells, and the ';' that hides a cell's value.
notebooks-check: $(NOTEBOOKS:%=$(BUILD)/%)
	@$(NBCONVERT) --to python --no-prompt --TemplateExporter.exclude_markdown=True $^
	@flake8 --extend-ignore=E302,E303,E305,E703,W391 $(^:.ipynb=.py)
	@MYPYPATH=notebooks mypy --strict --ignore-missing-imports --no-warn-unused-ignores --no-error-summary \
	    --cache-dir $(BUILD)/notebooks/mypy $(^:.ipynb=.py)

$(BUILD)/notebooks/%.ipynb: notebooks/%.ipynb notebooks/study.py $(BUILD)/kumite
	@echo "run $<"
	@KUMITE_EFFORT=0.02 $(NBCONVERT) $(EXECUTE) --output-dir $(@D) $<

format:
	@clang-format-22 -i $(ALL_C)

clean:
	rm -rf $(BUILD)

-include $(BUILD)/embedded.d $(patsubst %.c,$(BUILD)/%.d,$(filter %.c,$(ALL_C)))
