repo:
  namespace: site
