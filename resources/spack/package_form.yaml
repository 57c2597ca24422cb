# The form of a package.py: its attributes, and a table for each kind of directive.

# An attribute that is `rare` is shown only if the package sets it.
attributes:
  homepage: {label: Homepage}
  url: {label: URL, help: The archive of one version. Other URLs follow from it.}
  git: {label: Git, help: 'For versions with a tag, a branch or a commit.'}
  pypi: {label: PyPI, rare: true, help: 'The archive on PyPI, as in NAME/NAME-1.0.tar.gz.'}
  cran: {label: CRAN, rare: true, help: The name of the package on CRAN.}

# directives: the calls that are rows. A new row calls the first.
# positions: the directive's positional parameters, in order. `*` takes all positional arguments.
# added: the field that gets VALUE in `TABLE.NAME=VALUE`.
# fields: the first field names the row. A `detail` is shown for the selected row only.
#   keywords: the parameters that may hold the field, if they are not just the field's own name.
#   holds: what the value must be. See core/spack/edit/field_values.cpp.
#   unset: the Python value that means "not given", if that is not None.
tables:
  versions:
    title: Versions
    hint: Add a version, such as 1.2.3
    directives: [version]
    positions: [ver, checksum]
    added: sha256
    fields:
      version: {label: Version, keywords: [ver], holds: version}
      sha256:
        label: Checksum
        keywords: [sha256, checksum, sha512, sha384, sha224, sha1, md5]
        holds: sha256
        help: The SHA-256 of the archive. Update Checksums fills in those that are empty.
      preferred:
        label: Preferred
        holds: flag
        unset: 'False'
        help: It is picked before newer versions.
      deprecated:
        label: Deprecated
        holds: flag
        unset: 'False'
        help: It is used only where the stack allows deprecated versions.
      tag: {label: Git tag, holds: reference, detail: true}
      branch: {label: Git branch, holds: reference, detail: true}
      commit:
        label: Git commit
        holds: commit
        detail: true
        help: The whole hash. A tag can move, so give its commit too.
      url: {label: URL, detail: true, help: It replaces the package's URL for this version.}

  variants:
    title: Variants
    hint: Add a variant by name
    directives: [variant]
    positions: [name, default, description, values, multi, validator, when, sticky]
    added: default
    fields:
      name: {label: Name, holds: name}
      default: {label: Default, holds: default, help: 'Either true or false, or one of the values.'}
      values: {label: Values, holds: values, help: Separated by commas. A Boolean variant has none.}
      when: &when
        label: When
        holds: condition
        help: A spec that the package must satisfy, such as @2.0:+mpi.
      description: {label: Description, unset: '""', detail: true}
      multi:
        label: Several values
        holds: flag
        unset: 'False'
        detail: true
        help: Several values can be chosen together.

  dependencies:
    title: Dependencies
    hint: Add a spec, such as zlib@1.2
    directives: [depends_on, extends]
    positions: [spec, when, type, patches]
    added: type
    fields:
      spec: {label: Spec, holds: package}
      type:
        label: Type
        holds: types
        unset: ("build", "link")
        help: With no type, the dependency is for building and linking.
      when: *when

  conflicts:
    title: Conflicts
    hint: Add a spec to rule out, such as +cuda +rocm
    directives: [conflicts]
    positions: [conflict_spec, when, msg]
    fields:
      spec: {label: Spec, keywords: [conflict_spec], holds: condition}
      when: *when
      msg: {label: Message, help: The reason that a user is given.}

  patches:
    title: Patches
    hint: Add a file beside the package, or a URL and its SHA-256
    directives: [patch]
    positions: [url_or_filename, level, when, working_dir, reverse, sha256, archive_sha256]
    added: sha256
    fields:
      file: {label: File or URL, keywords: [url_or_filename]}
      when: *when
      level:
        label: Level
        holds: number
        unset: '1'
        detail: true
        help: How many folders to strip from each path. The default is 1.
      sha256: {label: Checksum, holds: sha256, detail: true, help: A URL needs a SHA-256.}

  provides:
    title: Provides
    hint: Add a virtual package, such as mpi@:3.1
    directives: [provides]
    positions: ['*']
    fields:
      spec:
        label: Virtual packages
        keywords: ['*']
        holds: packages
        help: Separate those that are provided together by a comma and a space.
      when: *when
