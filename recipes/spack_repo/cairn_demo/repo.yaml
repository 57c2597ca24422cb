repo:
  namespace: cairn_demo
  api: v2.0
