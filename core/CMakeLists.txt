# A folder may include only the folders that USES names. Of its SUBFOLDERS, each may include only
# those before it, and the files beside them may include all. `./dev lint` checks both rules.
cairn_core_library(base WRAPS cairn_resources)
cairn_core_library(model USES base)
cairn_core_library(yaml USES base model WRAPS yaml-cpp::yaml-cpp)
cairn_core_library(graph USES base model)
cairn_core_library(repo USES base model WRAPS PkgConfig::git2)
cairn_core_library(reader USES base model WRAPS SQLite::SQLite3 PkgConfig::seccomp)
cairn_core_library(easybuild USES base model yaml graph reader
    SUBFOLDERS site recipe resolve check edit author build)
cairn_core_library(spack USES base model yaml graph reader WRAPS ${cadical}
    SUBFOLDERS spec package config sat solve explain edit build)
cairn_core_library(catalog USES base model repo)
cairn_core_library(plan USES base model)
cairn_core_library(host USES base model reader plan)
cairn_core_library(workspace USES base model yaml graph repo reader easybuild spack catalog plan host
    WRAPS Qt6::Concurrent SUBFOLDERS queries state)

set_target_properties(cairn_workspace PROPERTIES AUTOMOC ON)
