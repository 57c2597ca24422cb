#include "tests/support/test.h"

namespace cairn::test {

/// The choices for a whole stack, and its state on several hosts, from the command line.
class StackChoicesTest : public Suite {
    Q_OBJECT

    Outcome withPackages(const QString& script) const;

private slots:
    void aChoiceHoldsForEveryEntryAndIsTakenBack();
    void aBadChoiceChangesNothing();
    void theCompilerIsChosenForEachLanguageThatItHas();
    void anExternalIsDetectedByThePackagesPrograms();
    void aSuiteOfProgramsIsDetectedByItsSystemPackage();
    void anEasystacksEntriesGetOptions();
    void statusHasAColumnForEachHost();
    void theDemoTakesNoBuildToolFromUpstream();
};

// moc cannot read raw strings such as these, so they come after the class.
#ifndef Q_MOC_RUN

Outcome StackChoicesTest::withPackages(const QString& script) const {
    return here->run(R"sh(
        for name in ampi bmpi; do package $name 'version("1")' 'provides("mpi")'; done
        for name in solver mesher; do
            package $name 'version("1")' 'depends_on("mpi")' 'variant("cuda", default=False)' \
                'variant("arch", default="none", values=("none", "80"), when="+cuda")'
        done
        cairn repo add . >&2
        printf '\xef\xbb\xbfspack:\r\n  specs: [solver, mesher]  # ours\r\n' | tee before >spack.yaml
        nodes() { cairn resolve spack.yaml --json | python3 -c 'import json, sys
print(*sorted("{name}:{0}".format(n["variants"].get("arch", n["state"]), **n)
          for n in json.load(sys.stdin)["nodes"]))'; }
    )sh" + script);
}

void StackChoicesTest::aChoiceHoldsForEveryEntryAndIsTakenBack() {
    VERIFY_PRINTS(
        withPackages(
            R"sh(nodes; cairn set spack.yaml all:provider.mpi=bmpi all:variant.arch=80; nodes
        cairn set spack.yaml all:variant.cuda=true all:target=x86_64_v2; nodes
        cairn options spack.yaml | grep ^all:
        cairn set spack.yaml all:{provider.mpi,variant.arch,variant.cuda,target}=; cmp before spack.yaml)sh"),
        "ampi:resolved mesher:resolved solver:resolved\n"
        "bmpi:resolved mesher:resolved solver:resolved\n"
        "bmpi:resolved mesher:80 solver:80\n"
        "all:provider.mpi=bmpi\n"
        "all:target=x86_64_v2\n"
        "all:variant.arch=80\n"
        "all:variant.cuda=true\n");
}

void StackChoicesTest::aBadChoiceChangesNothing() {
    VERIFY_PRINTS(
        withPackages(R"sh(refused 'Did you mean' cairn set spack.yaml all:provider.mpi=cmpi
        package wmpi 'version("1")' 'provides("mpi")' 'requires("platform=windows")'
        refused 'wmpi cannot be used.*windows' cairn set spack.yaml all:provider.mpi=wmpi
        refused 'no target' cairn set spack.yaml all:target=zen99
        refused 'no choice' cairn set spack.yaml all:colour=red
        refused 'cannot be the value' cairn set spack.yaml 'all:variant.arch=80"'"'"
        refused 'not a version and a folder' cairn set spack.yaml ampi:external=4
        cmp before spack.yaml
        printf '  packages: {mpi: {require: [{one_of: [ampi, bmpi]}]}}\r\n' >>spack.yaml
        refused 'spack.yaml:3.*in the text' cairn set spack.yaml all:provider.mpi=bmpi; echo done)sh"),
        "done\n");
}

void StackChoicesTest::theCompilerIsChosenForEachLanguageThatItHas() {
    VERIFY_PRINTS(
        withPackages(
            R"sh(for name in gcc llvm; do package $name 'version("1")' 'provides("c", "cxx", "fortran")'; done
        package solver 'version("1")' 'depends_on("c", type="build")'
        echo 'packages:
          gcc: {externals: [{spec: gcc@1, prefix: /usr, extra_attributes: {compilers: {c: /a, fortran: /f}}}]}
          llvm: {externals: [{spec: llvm@1, prefix: /usr, extra_attributes: {compilers: {c: /b}}}]}' >site.yaml
        for name in gcc llvm; do
            cairn set spack.yaml all:compiler=$name@1 --packages site.yaml
            grep -o "require: .\?$name" spack.yaml | wc -l
            cairn resolve spack.yaml --packages site.yaml | grep -o '^gcc\|^llvm'
        done; ! grep gcc spack.yaml)sh"),
        "3\n"
        "gcc\n"
        "2\n"
        "llvm\n");
}

void StackChoicesTest::anExternalIsDetectedByThePackagesPrograms() {
    VERIFY_PRINTS(withPackages(R"sh(refused 'finds no ampi' cairn external spack.yaml ampi
        package ampi 'version("1")' 'provides("mpi")' 'executables = ["^amp.run$"]'
        mkdir -p opt/bin; printf '#!/bin/sh\necho "A MPI 4.1.2 (2026)"' >opt/bin/ampirun
        chmod +x opt/bin/ampirun; PATH=$PWD/opt/bin:$PATH
        cairn external spack.yaml ampi | sed "s|$PWD||"; nodes
        cairn set spack.yaml ampi:external=; cmp before spack.yaml)sh"),
                  "ampi 4.1.2 in /opt\n"
                  "ampi:external mesher:resolved solver:resolved\n");
}

void StackChoicesTest::aSuiteOfProgramsIsDetectedByItsSystemPackage() {
    VERIFY_PRINTS(here->run(R"sh(recipe coreutils Bundle; recipe libgcc-s1 Bundle
        recipe app Bundle "dependencies = [('coreutils', '1'), ('libgcc-s1', '1')]"
        echo 'easyconfigs: [app-1]' >s.yaml; refused 'finds no libgcc-s1' cairn external s.yaml libgcc-s1
        cairn external s.yaml coreutils | sed "s/ $(ls --version | sed 's/.* //; q') / VERSION /")sh"),
                  "coreutils VERSION in /usr\n");
}

void StackChoicesTest::anEasystacksEntriesGetOptions() {
    VERIFY_PRINTS(here->run(R"sh(for name in a b c; do recipe $name Bundle; done
        printf 'easyconfigs:\r\n  - a-1.eb  # first\r\n  - b-1.eb:\r\n      options:\r\n        parallel: 2\r\n' | tee before >s.yaml
        cairn set s.yaml all:entry.skip-test-step=true; cairn options s.yaml | grep ^all:entry
        refused 'no option' cairn set s.yaml all:entry.colour=red
        cairn set s.yaml all:entry.skip-test-step=; cmp before s.yaml
        cairn set s.yaml b-1.eb:entry.parallel= a-1:entry=c-1; tr -d '\r' <s.yaml)sh"),
                  "all:entry.skip-test-step=true\n"
                  "easyconfigs:\n"
                  "  - c-1.eb  # first\n"
                  "  - b-1.eb\n");
}

void StackChoicesTest::statusHasAColumnForEachHost() {
    VERIFY_PRINTS(
        here->run(
            R"sh(recipe a Bundle; recipe b Bundle "dependencies = [('a', '1')]"; recipe c Bundle
        echo 'easyconfigs: [c-1, b-1, a-1]' >s.yaml
        cairn host add other prefix=$PWD/other >&2; cairn build s.yaml --only b --host other >&2
        cairn status s.yaml --host local --host other | tr -s ' '
        cairn host add broken run_as=false >&2
        ! cairn status s.yaml --host broken --host other >table; sed -n 3p table | tr -s ' '
        cairn status c-1.eb --json | grep -o '"entries":[^]]*]' )sh"),
        "entry local other\n"
        "c-1 build build\n"
        "b-1 build installed\n"
        "a-1 build installed\n"
        "b-1 error installed\n"
        "\"entries\":[{\"entry\":\"c-1.eb\",\"hosts\":{\"local\":\"build\"}}]\n");
}

void StackChoicesTest::theDemoTakesNoBuildToolFromUpstream() {
    VERIFY_PRINTS(here->run(R"sh(for name in cmake gmake; do package $name 'version("1")'; done
        mkdir -p up/spack_repo/builtin; mv packages up/spack_repo/builtin; rm repo.yaml
        echo 'repo: {namespace: builtin, api: v2.0}' >up/spack_repo/builtin/repo.yaml
        echo 'spack: {specs: [symheap]}' >spack.yaml; cairn resolve spack.yaml >before
        cairn repo add up >&2; cairn resolve spack.yaml | cmp before -; wc -l <before)sh"),
                  "2\n");
}

#endif

CAIRN_SUITE(StackChoicesTest)

} // namespace cairn::test

#include "stack_choices_test.moc"
