#include "core/model/site_easybuild.h"

#include <QHash>

namespace cairn {
namespace {

constexpr auto resolving = R"(
    add-system-to-minimal-toolchains filter-deps hide-deps hide-toolchains minimal-toolchains
    module-naming-scheme)";

constexpr auto honoured = R"(
    accept-eula-for buildpath cuda-compute-capabilities filter-env-vars ignore-osdeps installpath
    installpath-modules installpath-software max-parallel module-syntax optarch parallel prefix
    repositorypath rpath skip-test-step sourcepath subdir-modules subdir-software tmpdir umask
    locks-dir module-depends-on suffix-modules-path)";

constexpr auto harmless = R"(
    allow-loaded-modules allow-modules-tool-mismatch allow-use-as-root-and-accept-consequences
    backup-modules check-ebroot-env-vars cleanup-builddir cleanup-easyconfigs cleanup-tmpdir color
    configfiles containerpath debug debug-lmod debug-module-cmds deprecated detect-loaded-modules
    devel download-timeout envvars-user-modules experimental extra-source-urls
    failed-install-build-dirs-path failed-install-logs-path force generate-devel-module
    git-working-dirs-path ignore-dirs ignore-index ignore-locks ignoreconfigfiles
    include-module-naming-schemes include-toolchains index-max-age info installpath-data keep-going
    local-var-naming-check logfile-format logtostdout map-toolchains modules-tool
    modules-tool-version-check output-format output-style packagepath parallel-extensions-install
    quiet rebuild remove-ghost-install-dirs robot robot-paths search-paths show-progress-bar
    silence-deprecation-warnings silence-hook-trigger sourcepath-data strict subdir-data terse
    test-report-env-filter tmp-logdir trace verify-easyconfig-filenames wait-on-lock-interval
    wait-on-lock-limit zip-logs)";

constexpr auto delegated = R"(
    allow-unresolved-templates amdgcn-capabilities backup-patched-files banned-linked-shared-libs
    checksum-priority cuda-cache-dir cuda-cache-maxsize cuda-sanity-check-accept-missing-ptx
    cuda-sanity-check-accept-ptx-as-devcode cuda-sanity-check-error-on-failed-checks
    cuda-sanity-check-strict default-opt-level enforce-checksums env-for-shebang
    external-modules-metadata extra-modules fail-on-mod-files-gcccore filter-rpath-sanity-libs
    force-download group group-writable-installdir hooks http-header-fields-urlpat ignore-checksums
    ignore-test-failure include-easyblocks include-easyblocks-from-commit include-easyblocks-from-pr
    insecure-download keep-debug-symbols lib-lib64-symlink lib64-fallback-sanity-check
    lib64-lib-symlink minimal-build-env module-extensions
    module-search-path-headers moduleclasses modules-footer modules-header mpi-cmd-template
    mpi-tests package pre-create-installdir prefer-python-search-path read-only-installdir
    recursive-module-unload repository required-linked-shared-libs rpath-filter rpath-override-dirs
    search-path-cpp-headers search-path-linker set-default-module set-gid-bit skip-extensions
    skip-sanity-check skip-test-cases software-commit sticky-bit strict-rpath-sanity-check
    subdir-user-modules sysroot update-modules-tool-cache use-ccache use-f90cache)";

constexpr auto refused = R"(
    amend consider-archived-easyconfigs containerize dry-run dry-run-short easyblock easystack
    extended-dry-run fetch filter-ecs fixed-installdir-naming-scheme from-commit from-pr hidden job
    module-only only-blocks pretend sanity-check-only skip software software-name software-version
    stop toolchain toolchain-name toolchain-version try-amend try-software
    try-software-name try-software-version try-toolchain try-toolchain-name try-toolchain-version
    try-update-deps use-existing-modules)";

const QHash<QString, Treatment>& table() {
    static const auto treatments = [] {
        QHash<QString, Treatment> all;
        for (const auto& [names, treatment] : {std::pair{resolving, Treatment::Resolving},
                                               {honoured, Treatment::Honoured},
                                               {harmless, Treatment::Harmless},
                                               {delegated, Treatment::Delegated},
                                               {refused, Treatment::Refused}}) {
            for (const QString& name : QString(names).simplified().split(' '))
                all.insert(name, treatment);
        }
        return all;
    }();
    return treatments;
}

} // namespace

Treatment treatmentOf(const QString& name, const QString& value) {
    if (name == u"module-naming-scheme" && value != u"EasyBuildMNS" && value != u"HierarchicalMNS")
        return Treatment::Delegated;
    // These only say how eb does other work than installing.
    for (const QString start : {"job-", "github-", "pr-", "container-", "package-"}) {
        if (name.startsWith(start))
            return Treatment::Harmless;
    }
    return table().value(name, Treatment::Delegated);
}

QString nameOf(Treatment treatment) {
    switch (treatment) {
    case Treatment::Harmless:
        return "changes no install";
    case Treatment::Honoured:
    case Treatment::Resolving:
        return "honoured";
    case Treatment::Delegated:
        return "eb builds everything";
    case Treatment::Refused:
        return "refused";
    }
    std::unreachable();
}

const QStringList& knownEbSettings() {
    static const QStringList names = table().keys();
    return names;
}

} // namespace cairn
