#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"

namespace cairn::test {

class SpackCacheTest : public Suite {
    Q_OBJECT

private slots:
    void theGraphSaysWhatComesFromACache() {
        writeStandInSpack(*here);
        here->write("spack.yaml", "spack:\n  specs: [app]\n  mirrors: {ours: cache}\n");
        VERIFY_SUCCESS(here->run(R"sh(
            package lib "version('1')"; package app "version('1')" "depends_on('lib')"
            sed -i 's/(Package)/(BundlePackage)/' packages/*/package.py
            cairn repo add .; cairn build lib --prefix pushed; mkdir -p cache/build_cache
            sed 's/"installed"/"in_buildcache"/' pushed/.spack-db/index.json \
                >cache/build_cache/index.json
            cairn host add local spack=$PWD/bin/spack)sh"));
        Window window;
        window.open(here->path("spack.yaml"));
        QTRY_COMPARE(window.nodes(), (QStringList{"lib: From a cache", "app: To build"}));
    }
};

CAIRN_SUITE(SpackCacheTest)

} // namespace cairn::test

#include "spack_cache_test.moc"
