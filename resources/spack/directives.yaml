# What the editor says of a directive.

can_splice: Says that this package can stand in for another that is already built.
conflicts: Rules out a spec, with msg= as the reason.
default_args: Gives every directive in the block these arguments.
depends_on: Needs another package. type= is any of build, link, run and test.
extends: Depends on a package such as python, and installs where that one looks.
license: The licence, as an SPDX expression.
maintainers: The accounts that look after this recipe.
patch: Applies a file beside the recipe, or a URL with its sha256.
provides: Stands for a virtual package, such as mpi.
redistribute: Says whether sources and binaries may go into public mirrors.
requires: Allows only these specs.
resource: Another archive to unpack into the source folder.
variant: A choice for the user, with its default and its values.
version: A release, with its checksum or its place in git.
when: Makes every directive in the block hold only for this spec.
