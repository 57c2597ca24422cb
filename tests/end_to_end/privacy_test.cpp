#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

namespace cairn::test {

/// Private things stay private.
class PrivacyTest : public Suite {
    Q_OBJECT

    Outcome run(const QString& script) const {
        return here->run("umask 022; cairn host add local prefix=apps >/dev/null\n" + script);
    }

    Outcome withEb(const QString& script) const { return run(withStandInEb(*here) + script); }

private slots:
    void aPrivateSourceStaysPrivateOnTheHost();
    void passwordsReachOnlyPrivateFiles();
    void aRecipesSecretVariableIsInNoLogOrInstall();
    void oddSecretsAndEbsOtherFilesAreCovered();
    void ebIsToldTheUmask();
    void theTrashIsNoMoreOpenThanTheInstall();
    void aSetUpLineIsOnNoCommandLine();
    void spacksPermissionsAreHonoured();
    void aStrictUmaskBuilds();
    void whatARecipeReadsIsNotKept();
    void aRecipeThatAsksACommandIsLeftToEb();
};

// moc cannot read raw strings such as these, so they come after the class.
#ifndef Q_MOC_RUN

void PrivacyTest::aPrivateSourceStaysPrivateOnTheHost() {
    VERIFY_PRINTS(
        run(R"sh(chmod 755 .; mkdir open; echo paid >open/bought.txt; chmod 600 open/bought.txt
        cairn host add far prefix=$PWD/far run_as=env >&2
        recipe app Binary "sources = ['bought.txt']" "postinstallcmds = ['false']"
        cairn build app-1.eb --host far --sources open >&2 || true
        stat -c %a far/sources/a/app/bought.txt far/build/app-1.*)sh"),
        "600\n"
        "700\n");
}

void PrivacyTest::passwordsReachOnlyPrivateFiles() {
    VERIFY_PRINTS(
        run(R"sh(mkdir -p www/tool tool-1; echo hello >tool-1/notes; tar czf www/tool/tool-1.tar.gz tool-1; serve www
        package tool "url = 'http://$server/none/tool-1.tar.gz'" "version('1', sha256='$(digest www/tool/tool-1.tar.gz)')" \
            "def install(self, spec, prefix): print('using', os.environ['PORTAL_TOKEN']); install('notes', prefix)"
        echo "spack: {specs: [tool], mirrors: {site: 'http://ci:hush1@$server'}}" >spack.yaml
        cairn host add local 'set_up=export PORTAL_TOKEN=hush2' 'after_install=: hush3' >&2
        cairn build spack.yaml --repo . >&2; grep -h using apps/.cairn/runs/*/jobs/*/log
        grep -rl 'hush[123]' apps .xdg | xargs stat -c '%a %n' | sed 's| .*/| |' | sort
        stat -c %a apps/.cairn/runs/* apps/sources/tool/tool-1.tar.gz)sh"),
        "using *****\n"
        "600 config.yaml\n"
        "600 environment.sh\n"
        "600 secrets.json\n"
        "600 set-up.sh\n"
        "750\n"
        "600\n");
}

void PrivacyTest::aRecipesSecretVariableIsInNoLogOrInstall() {
    VERIFY_PRINTS(withEb(R"sh(cairn host add local recipe_variables=VENDOR_KEY=hush4 >&2
        for name in own other; do
            recipe $name Bundle 'import os' "postinstallcmds = ['echo key ' + os.environ['VENDOR_KEY']]"
        done
        echo 'cleanupoldbuild = False' >>other-1.eb; cairn build own-1.eb other-1.eb >&2
        grep -rl hush4 apps | xargs stat -c '%a %n' | sed 's| .*/| |' | sort
        grep -lx 'key \*\*\*\*\*' apps/.cairn/runs/*/jobs/*/log apps/software/own/1/easybuild/*.log | wc -l)sh"),
                  "600 secrets.json\n"
                  "600 variables.sh\n"
                  "700 build.sh\n"
                  "3\n");
}

void PrivacyTest::oddSecretsAndEbsOtherFilesAreCovered() {
    VERIFY_PRINTS(
        withEb(
            R"sh(cairn host add local "recipe_variables=DB_PASSWORD=it's-hush" 'set_up=export API_KEY=/x9hush7Lm' >&2
        recipe own Bundle 'import os, shlex' 'local_word = shlex.quote(os.environ["DB_PASSWORD"])'
            echo 'local_files = " %(installdir)s/easybuild/reprod/own.eb %(installdir)s/easybuild/a.log.gz"
            postinstallcmds = ["mkdir -p %(installdir)s/easybuild/reprod",
                               "echo " + local_word + " $API_KEY | tee" + local_files]' | sed 's/^ *//' >>own-1.eb
            cairn build own-1.eb >&2
        grep -rl hush apps | xargs stat -c %a | grep -cv '00$' || true
        cat apps/software/own/1/easybuild/reprod/own.eb)sh"),
        "0\n"
        "********* **********\n");
}

void PrivacyTest::ebIsToldTheUmask() {
    VERIFY_PRINTS(
        withEb(
            R"sh(recipe app Bundle; cairn host add local delegate=true umask=007 >&2; cairn build app-1.eb >&2
        grep -oh -- '--umask=007\|--group-writable-installdir' apps/.cairn/runs/*/jobs/*/build.sh)sh"),
        "--umask=007\n"
        "--group-writable-installdir\n");
}

void PrivacyTest::theTrashIsNoMoreOpenThanTheInstall() {
    VERIFY_PRINTS(
        here->run(
            R"sh(package app 'has_code = False' 'version("1")' 'def install(self, spec, prefix): touch(prefix.a)'
        echo 'packages: {app: {permissions: {read: user}}}' >closed.yaml
        cairn build app --repo . --prefix apps >&2
        cairn build app --repo . --prefix apps --packages closed.yaml --rebuild >&2
        stat -c %a apps/software/.trash/*)sh"),
        "700\n");
}

void PrivacyTest::aSetUpLineIsOnNoCommandLine() {
    VERIFY_PRINTS(run(R"sh(printf '#!/bin/sh\necho "$@" >%s/seen; exec "$@"' $PWD >as; chmod +x as
        cairn host add local run_as=$PWD/as 'set_up=export TOKEN=hush5' >&2; cairn runs
        grep -c bash seen; grep -c hush5 seen || true)sh"),
                  "1\n"
                  "0\n");
}

void PrivacyTest::spacksPermissionsAreHonoured() {
    VERIFY_PRINTS(
        run(R"sh(package vault 'has_code = False' "version('1')" 'def install(self, spec, prefix):' \
            "    print('meanwhile', oct(os.stat(prefix).st_mode & 0o777)); touch(prefix.data); touch(prefix.helper)" \
            '    os.chmod(prefix.helper, 0o2755)'
        package user 'has_code = False' "version('1')" "depends_on('vault')" 'def install(self, spec, prefix): touch(prefix.data)'
        echo "spack: {specs: [user], packages: {all: {permissions: {group: $(id -gn)}}, vault: {permissions: {read: group}}}}" >spack.yaml
        cairn build spack.yaml --repo . >&2; grep -h meanwhile apps/.cairn/runs/*/jobs/*/log
        stat -c %a apps/linux-*/vault-*{,/data,/helper} apps/modules/all/vault/* apps/linux-*/user-*/data
        cairn export spack.yaml --repo . | grep -c 'read: group'
        sed -i 's/read: group/read: gruop/' spack.yaml; refused 'read takes user, group or world' cairn plan spack.yaml --repo .)sh"),
        "meanwhile 0o750\n"
        "2750\n"
        "640\n"
        "2750\n"
        "640\n"
        "644\n"
        "1\n");
}

void PrivacyTest::aStrictUmaskBuilds() {
    VERIFY_PRINTS(run(R"sh(recipe base Bundle; recipe app Bundle "dependencies = [('base', '1')]"
        cairn host add local umask=027 >&2; cairn build app-1.eb >&2
        find apps ! -type l -perm /o+rwx | wc -l)sh"),
                  "0\n");
}

void PrivacyTest::whatARecipeReadsIsNotKept() {
    VERIFY_PRINTS(run(R"sh(recipe note Bundle "description = open('$PWD/words').read()"
        package tabled 'has_code = False' "for number in open('$PWD/versions').read().split(): version(number)"
        package guarded 'has_code = False' "version('2' if os.path.exists('$PWD/versions') else '1')"
        echo first-words >words; cairn list --repo . >&2; cairn resolve tabled guarded --repo . >&2 || true
        echo second-words >words; echo 7.7.7 >versions
        cairn list note --repo . | grep -o second-words; cairn resolve tabled guarded --repo . | cut -d- -f1 | sort
        cairn list --repo . >&2; grep -ac -e -words -e 7.7.7 .xdg/cache/cairn/recipes.sqlite || true)sh"),
                  "second-words\n"
                  "guarded/2\n"
                  "tabled/7.7.7\n"
                  "0\n");
}

void PrivacyTest::aRecipeThatAsksACommandIsLeftToEb() {
    VERIFY_PRINTS(
        withEb(
            R"sh(ask="import subprocess; local_root = subprocess.check_output('touch $PWD/ran; echo /opt', shell=True).decode().strip()"
        recipe app Bundle "$ask" "postinstallcmds = ['echo %s >%%(installdir)s/root' % local_root]"
        cairn plan app-1.eb | grep -c 'only eb may do'; test ! -e ran
        cairn build app-1.eb >&2; cat apps/software/app/1/root; rm ran
        for use in "versionsuffix = '-' + local_root" "docurls = ['a' if local_root else 'b']" "docurls = local_root.split()"; do
            recipe app Bundle "$ask" "$use"; refused 'app-1.eb:8.*start processes' cairn check app-1.eb
        done; test ! -e ran)sh"),
        "1\n"
        "/opt\n");
}

#endif

CAIRN_SUITE(PrivacyTest)

} // namespace cairn::test

#include "privacy_test.moc"
