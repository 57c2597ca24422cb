include config.mk

libwire.so: wire.c wire.h
	$(CC) $(CPPFLAGS) $(CFLAGS) -shared -Wl,-soname,$@ $(LDFLAGS) $< -lfastcopy -o $@

install: libwire.so
	install -D libwire.so $(prefix)/lib/libwire.so
	install -D -m 644 wire.h $(prefix)/include/wire.h
