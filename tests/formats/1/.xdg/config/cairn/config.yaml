# Cairn's configuration. Cairn keeps your comments and layout when it changes this file.
version: 1

# The first repository that has a recipe wins.
repositories:
  - {name: site-2, path: @HERE@/site, site: true}
  - {name: site, path: @HERE@/.xdg/data/cairn/recipes, site: false}
  - {name: demo, demo: true}

hosts:
  local:
    sources: []
    prefix: @HERE@/apps
  far: {ssh: admin@login, prefix: /apps, scheduler: slurm}
