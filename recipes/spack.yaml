# The demo's programs as a Spack environment. Both take their messages from one `courier`.
spack:
  specs:
    - tally
    - comm-samples
  packages:
    all:
      providers:
        courier: [mailbox, wire]
