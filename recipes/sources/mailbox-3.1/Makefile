prefix = /usr/local
CHECKSUMS = 1
EAGER = 0
SPIN = 0
TRACE_SENDS = 0
TRACE_RECEIVES = 0

switches = $(foreach name,CHECKSUMS EAGER SPIN TRACE_SENDS TRACE_RECEIVES,-D$(name)=$($(name)))
LDLIBS = $(if $(filter 1,$(CHECKSUMS)),-lfastcopy)

libwire.so: mailbox.c wire.h
	$(CC) $(CPPFLAGS) $(CFLAGS) $(switches) -fPIC -shared -Wl,-soname,$@ $(LDFLAGS) $< $(LDLIBS) -o $@

install: libwire.so
	install -D -t $(prefix)/lib libwire.so
	install -D -m 644 -t $(prefix)/include wire.h
