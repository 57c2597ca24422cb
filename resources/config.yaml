# Cairn's configuration. Cairn keeps your comments and layout when it changes this file.
version: 1

# The first repository that has a recipe wins.
repositories:
  - {name: site, path: @SITE@, site: true}
  - {name: demo, demo: true}

hosts:
  local:
    sources: []
