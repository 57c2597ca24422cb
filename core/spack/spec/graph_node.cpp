#include "core/spack/spec/graph_node.h"

#include "core/spack/spec/spec.h"

namespace cairn::spack {

VariantValue variantValueOf(QStringList values) {
    values.sort();
    if (Setting{{}, values}.isSwitch())
        return values.first() == u"true";
    return values.join(',');
}

Node nodeOf(const QString& name, const QString& version, const QString& hash,
            const QMap<QString, VariantValue>& variants, bool external) {
    const QString build = version + '-' + shortHash(hash);
    return {.id = name + '-' + build,
            .name = name,
            .version = version,
            .module = name + '/' + build,
            .state = external ? Node::State::External : Node::State::Resolved,
            .hash = hash,
            .variants = variants};
}

} // namespace cairn::spack
