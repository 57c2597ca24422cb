#include "core/base/text.h"
#include "tests/support/test.h"

namespace cairn::test {

/// Module files, loaded and unloaded by the real Lmod and the real Environment Modules.
class ModulesTest : public Suite {
    Q_OBJECT

    static void addTools() {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("syntax");
        const QString lmod = "LMOD_CMD=/usr/share/lmod/lmod/libexec/lmod";
        const QString classic =
            "MODULES_CMD=" +
            qEnvironmentVariable("CAIRN_MODULES_CMD",
                                 "/usr/local/environment-modules/usr/lib/modulecmd.tcl");
        QTest::newRow("Lua in Lmod") << lmod << "lua";
        QTest::newRow("Tcl in Lmod") << lmod << "tcl";
        QTest::newRow("Tcl in Environment Modules") << classic << "tcl";
    }

    /// Both Cairn and the script use the row's tool. `settings` are further ones of the host.
    Outcome withTool(const QString& script, const QString& settings = {}) {
        QFETCH(QString, tool);
        QFETCH(QString, syntax);
        here->write("tool.sh", R"(module() {
            local code; code=$(${LMOD_CMD:-$MODULES_CMD} bash "$@") && eval "$code"; })");
        return here->run(compose(R"(unset LMOD_CMD MODULES_CMD; export %1; source tool.sh
            cairn host add local prefix=apps eb=none module_syntax=%2 %3 >/dev/null
            export MODULEPATH=$PWD/apps/modules/all
            %4)",
                                 tool, syntax, settings, script));
    }

    void addInkAndQuill(const QByteArray& more = {}) {
        here->add("ink", "5");
        here->add("quill", "1", "moduleclass = 'tools'\ndependencies = [('ink', '5')]\n" + more);
    }

private slots:
    void variablesAreLookedUpAtLoadTime_data() { addTools(); }

    void variablesAreLookedUpAtLoadTime() {
        addInkAndQuill("modextravars = {'A': '$SCRATCH/q:${SCRATCH}x', 'B': '$EBROOTINK',\n"
                       "'C': '$$SCRATCH $1 $(false) [a] $', 'E': 'a \"$SCRATCH\" \"b\"',\n"
                       "'D': {'value': '$SCRATCH', 'resolve_env_vars': False},\n"
                       "'F': '<$ABSENT>', 'G': '$NUMBER', 'H': '$EBVERSIONQUILL'}");
        const Outcome outcome = withTool(R"(SCRATCH=/admin cairn build quill-1.eb
            export SCRATCH='/a [b] $c' NUMBER=1.10
            show() { echo "$A|${B/$PWD}|$C|$D|$E|$F|$G|$H"; }
            (. apps/.cairn/sh/quill/1.sh; show)
            module load quill/1; show; module unload quill/1; show)");
        VERIFY_SUCCESS(outcome);
        const QString loaded = "/a [b] $c/q:/a [b] $cx|/apps/software/ink/5|"
                               "$SCRATCH $1 $(false) [a] $|$SCRATCH|a /a [b] $c \"b\"|<>|1.10|1\n";
        QCOMPARE(outcome.out, loaded + loaded + "|||||||\n");
    }

    void aPushedValueIsGivenBack_data() { addTools(); }

    void aPushedValueIsGivenBack() {
        addInkAndQuill("modextravars = {'A': {'value': 'new', 'pushenv': True}, 'B': 'new'}");
        const Outcome outcome = withTool(R"(cairn build quill-1.eb; export A=old B=old
            module load quill/1; echo $A $B; module unload quill/1; echo $A $B)");
        QCOMPARE(outcome.out, "new new\nold\n");
    }

    void dependenciesGoWithTheirLastUser_data() { addTools(); }

    void dependenciesGoWithTheirLastUser() {
        addInkAndQuill();
        here->add("pen", "1", "dependencies = [('ink', '5')]");
        const Outcome outcome = withTool(R"(cairn build quill-1.eb pen-1.eb
            for step in 'load quill pen' 'unload quill' 'unload pen' 'load ink quill' 'unload quill'
            do module $step; echo "<$LOADEDMODULES>"; done
            ! cairn uninstall ink/5)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out,
                 "<ink/5:quill/1:pen/1>\n<ink/5:pen/1>\n<>\n<ink/5:quill/1>\n<ink/5>\n");
    }

    void withoutDependsOnLmodKeepsDependencies_data() { addTools(); }

    void withoutDependsOnLmodKeepsDependencies() {
        addInkAndQuill();
        here->add("pen", "1", "dependencies = [('ink', '5')]\nmodule_depends_on = True");
        const Outcome outcome = withTool(R"(cairn build quill-1.eb pen-1.eb
            for name in pen quill; do
                module load $name; module unload $name; echo "<$LOADEDMODULES>"
            done)",
                                         "eb_settings=module-depends-on=False");
        // Environment Modules 5 drops a dependency that nothing needs, whatever the file says.
        QFETCH(QString, tool);
        QCOMPARE(outcome.out, tool.startsWith(u"LMOD") ? "<>\n<ink/5>\n" : "<>\n<>\n");
    }

    void aVersionWithNoConflictReplacesAnother_data() { addTools(); }

    void aVersionWithNoConflictReplacesAnother() {
        for (const char* version : {"1", "2"})
            here->add("ink", version, "moduleloadnoconflict = True");
        const Outcome outcome = withTool(R"(cairn build ink-1.eb ink-2.eb
            module load ink/1; module load ink/2; echo $LOADEDMODULES)");
        QCOMPARE(outcome.out, "ink/2\n");
    }

    void aWrapperIsInItsClassFolder_data() { addTools(); }

    void aWrapperIsInItsClassFolder() {
        here->add("ink", "3.4", "moduleclass = 'lang'");
        here->add("ink", "3", "moduleclass = 'lang'\ndependencies = [('ink', '3.4')]", "system",
                  "ModuleRC");
        here->add("ink", "3.5", "moduleclass = 'lang'");
        const Outcome outcome = withTool(R"(cairn build ink-3.eb ink-3.5.eb
            MODULEPATH=$PWD/apps/modules/lang; module load ink/3; echo $EBVERSIONINK)");
        QCOMPARE(outcome.out, "3.4\n");
    }

    void onlyPathsThatAreNeededAreNamed() {
        const auto add = [&](const QByteArray& name, const QByteArray& commands) {
            here->add(name, "1", "postinstallcmds = ['cd %(installdir)s; " + commands + "']");
        };
        const QByteArray packages = "mkdir -p bin lib/python3.9/site-packages; touch "
                                    "lib/python3.9/site-packages/a.py; ";
        add("apart", packages + "rm -f lib64; mkdir lib64; touch lib64/b.a");
        add("linked", packages + "ln -sfn lib lib64; touch bin/python");
        const Outcome outcome = here->run(R"(cairn build apart-1.eb linked-1.eb --prefix apps
            unset CMAKE_LIBRARY_PATH PYTHONPATH; module use apps/modules/all
            module load apart linked; echo ${CMAKE_LIBRARY_PATH#$PWD} ${PYTHONPATH#$PWD})");
        QCOMPARE(outcome.out, "/apps/software/apart/1/lib64 "
                              "/apps/software/apart/1/lib/python3.9/site-packages\n");
    }

    void theSuffixOfTheModulePathIsObeyed_data() {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QString>("files");
        QTest::newRow("empty") << "" << "./quill/1.lua f\n./tools/quill/1.lua l\n";
        QTest::newRow("other") << "every" << "./every/quill/1.lua f\n./tools/quill/1.lua l\n";
        QTest::newRow("a class") << "tools" << "./tools/quill/1.lua f\n";
    }

    void theSuffixOfTheModulePathIsObeyed() {
        QFETCH(QString, suffix);
        QFETCH(QString, files);
        addInkAndQuill();
        const Outcome outcome = here->run("suffix=" + suffix + R"(
            cairn build ink-5.eb --prefix other
            cairn host add local prefix=apps eb=none other_trees=$PWD/other/modules \
                eb_settings=suffix-modules-path=$suffix >/dev/null
            show() { (cd apps/modules; find . ! -type d -printf '%p %y\n' | sort); }
            cairn build quill-1.eb; show; cairn installed | grep -o '^[a-z/]*/[0-9]'
            cairn uninstall quill/1 >&2; show; cairn restore quill/1 >&2; show)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, files + "ink/5\nquill/1\n" + files);
    }

    void ebsLockIsLookedForInItsLocksFolder() {
        here->add("ink", "5");
        const Outcome outcome = here->run(R"(
            cairn host add local prefix=apps eb=none eb_settings=locks-dir=$PWD/locks
            mkdir -p locks/$(echo $PWD | tr / _)_apps_software_ink_5.lock; cairn build ink-5.eb)");
        VERIFY_HAS(outcome.err, "eb holds the lock " + here->path("locks"));
    }

    void whatTheToolsPassOverIsNoModule() {
        here->add("ink", "5");
        for (const char* name : {"1.bak_20260101120000_42", ".1.bak_20260101120000_42", "1~", "#1#",
                                 ".1.swp", "CVS/1"})
            here->write(QString("apps/modules/all/top/") + name, "#%Module\nmodule load ink/5\n");
        here->write("apps/modules/all/ink/README", "No header.");
        here->write("apps/modules/all/ink/9.bak_20260101120000_42", "");
        here->write("apps/modules/all/ink/4", "#%Module\n");
        const Outcome outcome = here->run(R"(cairn build ink-5.eb --prefix apps
            cairn installed --prefix apps | grep -o '^[^ ]*/[^ ]*'
            cairn uninstall ink/5 --prefix apps >&2)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "ink/4\nink/5\n");
        VERIFY_HAS(outcome.err, "module load ink");
    }

    void aBuildHasTheModulesOfSetUpLinesAndNoOthers_data() { addTools(); }

    void aBuildHasTheModulesOfSetUpLinesAndNoOthers() {
        for (const QByteArray name : {"named", "sourced", "stray"})
            here->write("site/" + name + "/1", "#%Module\nprepend-path CPATH /" + name + '\n');
        here->write("site.sh", "module load sourced");
        here->add("app", "1",
                  "postinstallcmds = ['echo $LOADEDMODULES $CPATH > %(installdir)s/a']");
        const Outcome outcome = withTool(R"(module use $PWD/site; module load stray named
            cairn build app-1.eb; cat apps/software/app/1/a)",
                                         R"("set_up=. $PWD/tool.sh" 'set_up=module load named' )"
                                         R"("set_up=. $PWD/site.sh")");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "named/1:sourced/1 /sourced:/named\n");
    }
};

CAIRN_SUITE(ModulesTest)

} // namespace cairn::test

#include "modules_test.moc"
