#include "tests/core/spack/package_suite.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/package/host_tooling.h"

namespace cairn::test {

RecipeFile PackageSuite::add(const QByteArray& name, const QByteArray& body,
                             const QByteArray& bases) const {
    const auto capitalised = [](const QByteArray& word) {
        return QByteArray(word.left(1).toUpper() + word.mid(1));
    };
    here->write("repo.yaml", "repo:\n  namespace: site\n");
    return here->write("packages/" + name + "/package.py",
                       "from spack.package import *\nclass " +
                           mapped(name.split('-'), capitalised).join() + '(' + bases +
                           "):" + ('\n' + body).replace('\n', "\n    ") + '\n');
}

void PackageSuite::configure(const QByteArray& packages) const {
    here->write("packages.yaml", "packages:" + ('\n' + packages).replace('\n', "\n  ") + '\n');
}

RecipeFile PackageSuite::addWithSource(const QByteArray& name, const Files& files,
                                       const QByteArray& body, const QByteArray& bases) const {
    for (const auto& [path, bytes] : files.asKeyValueRange())
        here->write(name + "-1/" + path, bytes);
    const Outcome packed = here->run(compose(R"(
        mkdir -p sources %1; grep -rl '^#!' %1 | xargs -r chmod +x
        tar czf sources/%1.tar.gz %1; sha256sum <sources/%1.tar.gz)",
                                             QByteArray(name + "-1")));
    return add(name,
               "url = 'file:///nowhere/" + name + "-1.tar.gz'\nversion('1', sha256='" +
                   packed.out.left(64).toUtf8() + "')\n" + body,
               bases);
}

Outcome PackageSuite::cairn(const QString& words) const {
    if (!here->has("packages.yaml"))
        configure({});
    return here->run("cairn " + words +
                     " --repo . --packages packages.yaml --sources sources --prefix apps");
}

Snapshot PackageSuite::snapshot() const {
    if (!here->has("packages.yaml"))
        configure({});
    HostFacts facts = HostFacts::ofThisMachine();
    facts.packagesFile = here->path("packages.yaml");
    facts.ofEcosystems.set(spack::SpackHost{{"x86_64_v3"}});
    return here->snapshot().withFacts(facts);
}

QString PackageSuite::summary(const Resolution& resolution) {
    if (const Problem* error = firstError(resolution.problems))
        return (QStringList{error->message} + mapped(error->related, &Note::message)).join('\n');
    QStringList nodes = mapped(resolution.graph.nodes, [](const Node& node) {
        return (node.name + '@' + node.version + ' ' + node.flavour).simplified();
    });
    nodes.sort();
    return nodes.join(", ");
}

} // namespace cairn::test
