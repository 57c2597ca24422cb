LDLIBS = -lwire -lsymheap

tally: tally.c
