help("lib @=1 build_system=generic +fast target=x86_64_v3")
whatis("Spec: lib @=1 build_system=generic +fast target=x86_64_v3")
conflict("lib")
prepend_path("CMAKE_PREFIX_PATH", "@HERE@/apps/linux-x86_64_v3/lib-1-wee7o5mmrgoclip7n37yitxcncy4arij")
local root = "@HERE@/apps/linux-x86_64_v3/lib-1-wee7o5mmrgoclip7n37yitxcncy4arij"
