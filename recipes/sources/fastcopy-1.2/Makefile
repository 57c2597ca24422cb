prefix = /usr/local

libfastcopy.so: fastcopy.c fastcopy.h
	$(CC) $(CFLAGS) -fPIC -shared -Wl,-soname,$@ $(LDFLAGS) $< -o $@

install: libfastcopy.so
	install -D libfastcopy.so $(prefix)/lib/libfastcopy.so
	install -D -m 644 fastcopy.h $(prefix)/include/fastcopy.h
