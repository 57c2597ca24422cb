spack:
  specs: [app ^lib+fast]
  packages:
    vendor:
      externals: [{spec: vendor@1, prefix: /usr}]
