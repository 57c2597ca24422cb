# A communication stack in miniature. It builds offline, with the system's C compiler.
easyconfigs:
  - comm-suite-2026-GCC-demo.eb
