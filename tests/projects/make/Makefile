# Written as for a Mac, but for the processor's name.
VPATH := $(dir $(lastword $(MAKEFILE_LIST)))../src
CFLAGS = -arch $(subst aarch64,arm64,$(shell uname -m)) -mmacosx-version-min=11.0 -fobjc-arc -Wall -Werror -MD
LDLIBS = -framework Foundation -lobjc

all: greet french.bundle

check: all
	./greet ./french.bundle

%.o: %.m
	$(CC) $(CFLAGS) -c $< -o $@

libgreeter.dylib: Greeter.o
	$(CC) -dynamiclib -install_name @rpath/$@ -current_version 1.0 $^ $(LDLIBS) -o $@

libloud.a: Loud.o
	ar rcs $@ $^

greet: main.o libgreeter.dylib libloud.a
	$(CC) main.o -L. -lgreeter -lloud -ObjC -Wl,-dead_strip,-rpath,@executable_path $(LDLIBS) -o $@

french.bundle: French.o
	$(CC) -bundle -undefined dynamic_lookup $^ $(LDLIBS) -o $@

-include $(wildcard *.d)
