easyconfigs:
  - gone-1.eb
