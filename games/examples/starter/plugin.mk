# `make` builds the plugin. KUMITE_PREFIX holds the headers and library of the kumite that will load it.
KUMITE_PREFIX ?= /usr/local
CFLAGS ?= -O3 -g -Wall -Wextra

# It is built every time, since kumite's headers may have changed even if these sources have not.
.PHONY: my_plugin.so

# With no fused multiply-add, a seed gives the same match on every machine.
my_plugin.so: $(wildcard *.c)
	$(CC) -std=c23 -ffp-contract=off -Wno-psabi $(CFLAGS) -I$(KUMITE_PREFIX)/include/kumite -shared -fPIC \
	    -o $@ $^ -L$(KUMITE_PREFIX)/lib -lkumite-games
