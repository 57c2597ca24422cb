help("note @=1 build_system=generic +loud target=x86_64_v3")
whatis("Spec: note @=1 build_system=generic +loud target=x86_64_v3")
conflict("note")
prepend_path("CMAKE_PREFIX_PATH", "@HERE@/apps/linux-x86_64_v3/note-1-spdmclbahy7klfn62n64nhrrkyryvc7p")
local root = "@HERE@/apps/linux-x86_64_v3/note-1-spdmclbahy7klfn62n64nhrrkyryvc7p"
