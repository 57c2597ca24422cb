#include "tests/support/stand_in_tool.h"

namespace cairn::test {

void makeToolRepositories(const Scratch& here) {
    const Outcome outcome = here.run(R"sh(
        mkdir -p .tools/framework/easybuild/tools .tools/easyblocks/easybuild/easyblocks
        printf '#!/bin/sh\nexec python3 -m easybuild.main "$@"\n' > .tools/framework/eb
        cp )sh" TESTS_FOLDER R"sh(/support/eb.py .tools/framework/easybuild/main.py
        mkdir -p "$XDG_CONFIG_HOME/git"
        # Should a URL not be rewritten, this proxy keeps the clone on this machine.
        git config -f "$XDG_CONFIG_HOME/git/config" http.proxy http://127.0.0.1:1
        for part in framework easyblocks; do (
            cd .tools/$part; git init -q -b develop
            for version in 4.8.0 5.0.0 5.1.0 5.2.0.dev0; do
                if [[ $part == framework ]]; then
                    echo "VERSION = LooseVersion('$version')" > easybuild/tools/version.py
                    sed -i "/^VERSION/s/\"[0-9][^\"]*\"/\"$version\"/" easybuild/main.py
                else
                    echo "VERSION = '$version'" > easybuild/easyblocks/__init__.py
                fi
                git add .; git commit -qm "Go to $version"
                [[ $version == *dev* ]] || git tag easybuild-$part-v$version
            done
            git config -f "$XDG_CONFIG_HOME/git/config" "url.$PWD.insteadOf" \
                https://github.com/easybuilders/easybuild-$part.git
        ) done)sh");
    if (outcome.status != 0)
        qFatal("%s", qPrintable(outcome.text()));
}

QString withStandInEb(const Scratch& here) {
    here.write("bin/eb", "#!/bin/sh\nexec python3 " TESTS_FOLDER "/support/eb.py \"$@\"\n");
    return "chmod +x bin/eb\n"
           "export PATH=$PWD/bin:$PATH EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES=1\n";
}

void makeSpackRepository(const Scratch& here) {
    const Outcome outcome = here.run(R"sh(
        mkdir -p "$XDG_CONFIG_HOME/git" .tools/spack/{bin,lib/spack/spack/test}; cd .tools/spack
        # Should the URL not be rewritten, this proxy keeps the clone on this machine.
        git config -f "$XDG_CONFIG_HOME/git/config" http.proxy http://127.0.0.1:1
        git config -f "$XDG_CONFIG_HOME/git/config" "url.$PWD.insteadOf" \
            https://github.com/spack/spack.git
        { echo '#!/usr/bin/env python3'; cat )sh" TESTS_FOLDER R"sh(/support/spack.py; } >bin/spack
        touch lib/spack/spack/test/unwanted.py
        git init -q -b develop
        for version in 0.23.1 1.2.0; do
            echo "__version__ = \"$version\"" >lib/spack/spack/__init__.py
            git add .; git commit -qm "Go to $version"; git tag v$version
        done)sh");
    if (outcome.status != 0)
        qFatal("%s", qPrintable(outcome.text()));
}

void writeStandInSpack(const Scratch& here) {
    here.write("bin/spack", "#!/bin/sh\necho \"$*\" >>" + here.path("calls").toUtf8() +
                                "\nexec python3 " TESTS_FOLDER "/support/spack.py \"$@\"\n");
    here.run("chmod +x bin/spack");
}

RecipeFile addDelegated(const Scratch& here, const QByteArray& name, const QByteArray& more) {
    return here.add(name, "1", "cleanupoldbuild = False\n" + more);
}

} // namespace cairn::test
