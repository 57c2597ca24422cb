#include "core/base/python.h"

#include "core/base/files.h"
#include "core/base/json.h"

namespace cairn {

QStringList bootCommand(const QStringList& interpreter) {
    return interpreter + QStringList{"-I", "-S", "-B", "-c", resource("python/boot.py")};
}

bool boot(Process& process, const QStringList& packages, const QString& module,
          const ReadLimits& limits) {
    for (auto line = process.receive(limits); line != QByteArray("cairn is listening");
         line = process.receive(limits)) {
        if (!line)
            return false;
    }
    QJsonObject sources;
    for (const QString& package : packages) {
        const Files files = resourceFolder("python/" + package);
        for (const auto& [name, source] : files.asKeyValueRange())
            sources[package + '/' + name] = QString::fromUtf8(source);
    }
    process.send(jsonLine({{"module", module}, {"sources", sources}}));
    return true;
}

} // namespace cairn
