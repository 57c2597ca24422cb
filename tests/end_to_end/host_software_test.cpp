#include "tests/support/test.h"

namespace cairn::test {

/// What an easystack takes from the host in place of building it.
class HostSoftwareTest : public Suite {
    Q_OBJECT

    Outcome withRecipes(const QString& script) const;

private slots:
    void everyEntryLeavesItOutAndIsRestored();
    void anEntryIsTakenFromTheHostButNoToolchain();
    void entriesThatShareAnAnchorAreEditedOnce();
    void anEntryThatBringsItBackIsReported();
    void thePlanWarnsOfWhatTheHostLacksAndRunsNothing();
    void aPinnedStackKeepsTheFilters();
};

// moc cannot read raw strings such as these, so they come after the class.
#ifndef Q_MOC_RUN

Outcome HostSoftwareTest::withRecipes(const QString& script) const {
    return here->run(R"sh(for name in bash rare plain; do recipe $name Bundle; done
        for name in app other; do
            recipe $name Bundle "dependencies = [('bash', '1'), ('rare', '1')]"
        done
        nodes() { cairn resolve s.yaml | sort | xargs; }
    )sh" + script);
}

void HostSoftwareTest::everyEntryLeavesItOutAndIsRestored() {
    VERIFY_PRINTS(withRecipes(R"sh(
        printf '\xef\xbb\xbfeasyconfigs:\r\n  - plain-1.eb  # é\r\n  - app-1.eb\r\n' | tee before >s.yaml
        cairn external s.yaml bash >&2; cairn options s.yaml | grep ^all:external
        cairn set s.yaml plain-1:entry=other-1; nodes
        refused 'No repository has' cairn set s.yaml all:external.bsh=true
        cairn set s.yaml other-1:entry=plain-1 all:external.bash=; cmp before s.yaml)sh"),
                  "all:external.bash=true\n"
                  "app/1 other/1 rare/1\n");
}

void HostSoftwareTest::anEntryIsTakenFromTheHostButNoToolchain() {
    here->add("GCCcore", "9");
    here->add("built", "1", {}, "GCCcore/9");
    VERIFY_PRINTS(withRecipes(R"sh(echo 'easyconfigs: [bash-1, app-1, built-1-GCCcore-9]' >s.yaml
        cairn set s.yaml bash-1:external=yes; nodes
        refused 'GCCcore is a toolchain' cairn set s.yaml GCCcore-9:external=yes
        echo 'easyconfigs: [bash-1]' >s.yaml
        refused 'No entry needs bash' cairn external s.yaml bash)sh"),
                  "GCCcore/9 app/1 built/1-GCCcore-9 rare/1\n");
}

void HostSoftwareTest::entriesThatShareAnAnchorAreEditedOnce() {
    here->write("s.yaml", "easyconfigs:\n  - app-1:\n      options: &all\n        parallel: 2\n"
                          "  - other-1:\n      options: *all\n");
    VERIFY_PRINTS(withRecipes("cairn external s.yaml bash >&2; nodes; grep -c bash s.yaml"),
                  "app/1 other/1 rare/1\n1\n");
}

void HostSoftwareTest::anEntryThatBringsItBackIsReported() {
    const Outcome outcome = withRecipes(R"sh(printf 'easyconfigs:\n  - app-1\n' >s.yaml
        cairn external s.yaml bash; echo '  - plain-1' >>s.yaml; cairn check s.yaml 2>&1 | grep -c partial || :
        echo '  - other-1' >>s.yaml; cairn check s.yaml)sh");
    VERIFY_SUCCESS(outcome);
    VERIFY_HAS(outcome.out, "\n0\n");
    VERIFY_HAS(outcome.text(), "s.yaml:4:22: warning: This entry takes bash from the host.");
    VERIFY_HAS(outcome.text(), "Use the host's bash for every entry");
}

void HostSoftwareTest::thePlanWarnsOfWhatTheHostLacksAndRunsNothing() {
    VERIFY_PRINTS(withRecipes(R"sh(echo 'easyconfigs: [app-1]' >s.yaml
        cairn set s.yaml all:external.{bash,rare}=true
        lacking() { cairn plan s.yaml 2>&1 | grep -o 'takes [a-z]* from.* on local' || echo none; }
        lacking; mkdir -p opt/bin; printf '#!/bin/sh\ntouch %s/ran' "$PWD" >opt/bin/rare
        chmod +x opt/bin/rare; PATH=$PWD/opt/bin:$PATH; lacking; test ! -e ran)sh"),
                  "takes rare from the host, and Cairn does not find it on local\n"
                  "none\n");
}

void HostSoftwareTest::aPinnedStackKeepsTheFilters() {
    VERIFY_PRINTS(withRecipes(R"sh(echo 'easyconfigs: [app-1]' >s.yaml
        cairn external s.yaml bash >&2; cairn export s.yaml >pinned; mv pinned s.yaml; nodes)sh"),
                  "app/1 rare/1\n");
}

#endif

CAIRN_SUITE(HostSoftwareTest)

} // namespace cairn::test

#include "host_software_test.moc"
