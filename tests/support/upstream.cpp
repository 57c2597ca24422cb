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

Outcome withGitServer(const Scratch& here, const QString& script) {
    return here.run(
        R"(openssl req -x509 -newkey rsa:2048 -nodes -keyout server.key \
                -out server.pem -subj /CN=localhost -addext subjectAltName=DNS:localhost 2>/dev/null
            trap : EXIT # Or else the last command replaces this shell, and ends the server.
            coproc python3 )" TESTS_FOLDER R"(/support/git_server.py 2>server.log
            read -r https proxy silent <&"${COPROC[0]}"
            printf '#!/bin/sh\ncase $1 in User*) echo ada;; *) echo "$PASSWORD";; esac' >ask
            chmod +x ask; export GIT_ASKPASS=$PWD/ask PASSWORD=secret GIT_SSL_CAINFO=$PWD/server.pem
            unset {http,https,no}_proxy {HTTP,HTTPS,NO}_PROXY
        )"
        "url=https://localhost:$https/upstream.git proxy=http://127.0.0.1:$proxy\n" +
        script);
}

} // namespace cairn::test
