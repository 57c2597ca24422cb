help("Description\n===========\nA sample.\n\nHomepage\n========\nhttps://example.org")
whatis("Description: A sample.")
whatis("Homepage: https://example.org")
conflict("kept")
prepend_path("CMAKE_PREFIX_PATH", "@HERE@/apps/software/kept/1")
prepend_path("PATH", "@HERE@/apps/software/kept/1")
setenv("EBROOTKEPT", "@HERE@/apps/software/kept/1")
setenv("EBVERSIONKEPT", "1")
local root = "@HERE@/apps/software/kept/1"
