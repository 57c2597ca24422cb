#%Module
proc ModulesHelp {} { puts stderr "Description\n===========\nA transport for whole, checksummed messages over pipes and sockets.\n\nHomepage\n========\nhttps://example.org/cairn-demo" }
module-whatis "Description: A transport for whole, checksummed messages over pipes and sockets."
module-whatis "Homepage: https://example.org/cairn-demo"
conflict "wire"
if { [info exists ModuleTool] && $ModuleTool eq "Lmod" } {
    depends-on GCCcore/system-demo
} else { module load GCCcore/system-demo }
if { [info exists ModuleTool] && $ModuleTool eq "Lmod" } {
    depends-on fastcopy/1.2-GCCcore-system-demo
} else { module load fastcopy/1.2-GCCcore-system-demo }
prepend-path "CMAKE_PREFIX_PATH" "/apps/software/wire/2.0-GCCcore-system-demo"
prepend-path "CPATH" "/apps/software/wire/2.0-GCCcore-system-demo/include"
prepend-path "LD_LIBRARY_PATH" "/apps/software/wire/2.0-GCCcore-system-demo/lib"
prepend-path "LIBRARY_PATH" "/apps/software/wire/2.0-GCCcore-system-demo/lib"
setenv "EBROOTWIRE" "/apps/software/wire/2.0-GCCcore-system-demo"
setenv "EBVERSIONWIRE" "2.0"
set root /apps/software/wire/2.0-GCCcore-system-demo
