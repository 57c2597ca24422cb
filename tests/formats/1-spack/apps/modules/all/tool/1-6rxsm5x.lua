help("tool @=1 build_system=generic target=x86_64_v3")
whatis("Spec: tool @=1 build_system=generic target=x86_64_v3")
conflict("tool")
prepend_path("CMAKE_PREFIX_PATH", "@HERE@/apps/linux-x86_64_v3/tool-1-6rxsm5xrozcqkf5cce6emovovay4axlv")
local root = "@HERE@/apps/linux-x86_64_v3/tool-1-6rxsm5xrozcqkf5cce6emovovay4axlv"
