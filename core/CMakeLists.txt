# Each folder may use only folders that are listed above it.
cairn_core_library(base WRAPS cairn_resources)
cairn_core_library(model USES base)
cairn_core_library(yaml USES base model WRAPS yaml-cpp::yaml-cpp)
cairn_core_library(graph USES base model)
cairn_core_library(repo USES base model WRAPS PkgConfig::git2)
cairn_core_library(reader USES base model WRAPS SQLite::SQLite3 PkgConfig::seccomp)
cairn_core_library(easybuild USES base model yaml graph reader)
cairn_core_library(spack USES base model yaml graph reader WRAPS ${cadical})
cairn_core_library(catalog USES base model repo)
cairn_core_library(plan USES base model)
cairn_core_library(host USES base model reader plan)
cairn_core_library(workspace USES base model yaml graph repo reader easybuild spack catalog plan host
    WRAPS Qt6::Concurrent)

set_target_properties(cairn_workspace PROPERTIES AUTOMOC ON)
