help("app @=1 build_system=generic target=x86_64_v3")
whatis("Spec: app @=1 build_system=generic target=x86_64_v3")
conflict("app")
depends_on("lib/1-wee7o5m")
prepend_path("CMAKE_PREFIX_PATH", "@HERE@/apps/linux-x86_64_v3/app-1-jlu3zpbyruy2ghvsaaalf3xyc5k2h2to")
local root = "@HERE@/apps/linux-x86_64_v3/app-1-jlu3zpbyruy2ghvsaaalf3xyc5k2h2to"
