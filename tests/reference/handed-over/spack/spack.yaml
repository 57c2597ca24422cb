# Every choice is pinned. Cairn wrote this from a resolved stack.
spack:
  specs:
  - tally
  - comm-samples
  concretizer:
    reuse: false
    unify: true
  config:
    install_tree:
      root: /apps/spack
    misc_cache: "$env/cache"
  "modules:":
    default:
      enable: []
  view: false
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
  repos:
    cairn_demo: "$env/repos/spack_repo/cairn_demo"
