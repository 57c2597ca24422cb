#include "tests/support/scratch.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <QDir>
#include <QEventLoop>
#include <QProcess>

namespace cairn::test {

QJsonObject Outcome::json() const {
    return parseJson(out.toUtf8());
}

QByteArray easyconfig(const QByteArray& name, const QByteArray& version, const QByteArray& more,
                      const QByteArray& toolchain, const QByteArray& easyblock) {
    const QByteArrayList parts = toolchain.split('/');
    const QString written = parts.size() == 1
                                ? "SYSTEM"
                                : compose("{'name': '%1', 'version': '%2'}", parts[0], parts[1]);
    return compose("easyblock = '%1'\n"
                   "name = '%2'\n"
                   "version = '%3'\n"
                   "homepage = 'https://example.org'\n"
                   "description = 'A test.'\n"
                   "toolchain = %4\n",
                   easyblock, name, version, written)
               .toUtf8() +
           more;
}

Form formIn(const Snapshot& snapshot, const Selection& selection) {
    return snapshot.analyse({selection.subject})->form(selection.recipe, {}).value();
}

QStringList linesAndCodes(const Problems& problems) {
    return mapped(problems,
                  [](const Problem& p) { return compose("%1: %2", p.location.line, p.code); });
}

Scratch::Scratch() {
    for (const QByteArray kind : {"CONFIG", "CACHE", "DATA", "STATE"})
        qputenv(("XDG_" + kind + "_HOME").constData(), path(".xdg/" + kind.toLower()).toUtf8());
    qputenv("SPACK_SYSTEM_CONFIG_PATH", path(".spack/system").toUtf8());
    qputenv("SPACK_USER_CONFIG_PATH", path(".spack/user").toUtf8());
    qunsetenv("SPACK_DISABLE_LOCAL_CONFIG");
    qunsetenv("SPACK_ROOT");
}

QString Scratch::path(const QString& relative) const {
    return QDir::cleanPath(m_folder.filePath(relative));
}

bool Scratch::has(const QString& relative) const {
    return QFileInfo::exists(path(relative));
}

QByteArray Scratch::read(const QString& relative) const {
    return readFile(path(relative)).value_or("(no such file)");
}

RecipeFile Scratch::write(const QString& relative, const QByteArray& bytes) const {
    writeFile(path(relative), bytes).value();
    return file(relative);
}

RecipeFile Scratch::add(const QByteArray& name, const QByteArray& version, const QByteArray& more,
                        const QByteArray& toolchain, const QByteArray& easyblock) const {
    const QByteArray part =
        toolchain == "system" ? "" : '-' + QByteArray(toolchain).replace('/', '-');
    return write(name + '-' + version + part + ".eb",
                 easyconfig(name, version, more, toolchain, easyblock));
}

Snapshot Scratch::snapshot() const {
    return Snapshot().withCatalog(Catalog({Repository::open(path()).value()}));
}

Outcome Scratch::run(const QString& script) const {
    const QString prelude =
        compose(R"(export PATH=%1:$PATH DEMO=%2
        export GIT_{AUTHOR,COMMITTER}_NAME=Test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org
        source %3
    )",
                shellQuoted(installedPath("bin")), shellQuoted(installedPath("share/cairn/demo")),
                shellQuoted(TESTS_FOLDER "/support/helpers.sh"));
    QProcess bash;
    QEventLoop loop;
    QObject::connect(&bash, &QProcess::finished, &loop, &QEventLoop::quit);
    bash.setWorkingDirectory(path());
    bash.setStandardInputFile(QProcess::nullDevice());
    bash.start("bash", {"-ec", prelude + script});
    loop.exec();
    return {bash.exitCode(), bash.readAllStandardOutput(), bash.readAllStandardError()};
}

} // namespace cairn::test
