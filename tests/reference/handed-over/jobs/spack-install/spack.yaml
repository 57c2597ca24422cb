# Every choice is pinned. Cairn wrote this from a resolved stack.
spack:
  specs:
  - "tally@=1.0 build_system=makefile target=x86_64_v3"
  - "comm-samples@=1.0 build_system=makefile target=x86_64_v3"
  view: false
  concretizer:
    reuse: false
    unify: true
  packages:
    comm-samples:
      require::
      - "@=1.0 build_system=makefile target=x86_64_v3"
      buildable: true
      externals:: []
    courier:
      require::
      - mailbox
    fastcopy:
      require::
      - "@=1.2 build_system=makefile target=x86_64_v3"
      buildable: true
      externals:: []
    mailbox:
      require::
      - "@=3.1 build_system=makefile +checksums ~eager progress=block trace:=none target=x86_64_v3"
      buildable: true
      externals:: []
    symheap:
      require::
      - "@=0.9 build_system=cmake build_type=Release generator=make ~ipo target=x86_64_v3"
      buildable: true
      externals:: []
    tally:
      require::
      - "@=1.0 build_system=makefile target=x86_64_v3"
      buildable: true
      externals:: []
