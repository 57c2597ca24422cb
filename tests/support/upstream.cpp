#include "tests/support/upstream.h"

namespace cairn::test {
namespace {

void mustRun(const Scratch& here, const QString& script) {
    if (const Outcome outcome = here.run(script); outcome.status != 0)
        qFatal("%s", qPrintable(outcome.text()));
}

} // namespace

void makeUpstream(const Scratch& here) {
    here.write("author/z/zlib/zlib-1.eb", easyconfig("zlib", "1"));
    here.write("author/l/lib/lib-1.eb",
               easyconfig("lib", "1", "dependencies = [('zlib', '1')]\npatches = ['lib.patch']\n"));
    here.write("author/l/lib/lib.patch", "first\n");
    here.write("author/a/app/app-1.eb", easyconfig("app", "1", "dependencies = [('lib', '1')]\n"));
    here.write("author/o/old/old-1.eb", easyconfig("old", "1", "patches = ['old.patch']\n"));
    here.write("author/o/old/old.patch", "old\n");
    here.write("x/stack.yaml", "easyconfigs:\n  - app-1.eb\n");
    mustRun(here, R"(git init -q --bare -b main upstream.git; cd author; git init -q -b main
        git add .; git commit -qm 'Start <b>here</b>'; git tag v1
        git rm -qr o; echo "moduleclass = 'tools'" >> a/app/app-1.eb; git commit -qam 'Give app a class'
        git remote add origin ../upstream.git; git push -qu --tags origin main)");
}

void advanceUpstream(const Scratch& here) {
    here.write("author/l/lib/lib.patch", "second\n");
    here.write("author/z/zlib/zlib-2.eb", easyconfig("zlib", "2"));
    mustRun(here, "cd author; git add .; git commit -qm 'Mend lib'; git push -q");
}

void makeSite(const Scratch& here) {
    mustRun(here,
            R"(cairn repo remove site; cairn repo remove demo; git init -q -b main site; cd site
        git config user.name Ada; git config user.email ada@example.org
        git commit -q --allow-empty -m Start; cairn repo add --site .)");
}

} // namespace cairn::test
