spack:
  specs: [app ^lib+fast]
