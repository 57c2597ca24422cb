LDLIBS = -lwire -lfastcopy

all: pingpong bandwidth
