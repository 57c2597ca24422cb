#include "core/base/python.h"

#include "core/base/files.h"
#include "core/base/json.h"

namespace cairn {

Result<std::unique_ptr<Process>> startPython(Command interpreter, const QString& module) {
    const QString package = module.section('.', 0, 0);
    QJsonObject sources;
    const Files files = resourceFolder("python/" + package);
    for (const auto& [name, source] : files.asKeyValueRange())
        sources[package + '/' + name] = QString::fromUtf8(source);

    interpreter.arguments << "-I" << "-S" << "-B" << "-c" << resource("python/boot.py");
    auto process = CAIRN_TRY(Process::start(interpreter));
    process->send(jsonLine({{"module", module}, {"sources", sources}}));
    return process;
}

} // namespace cairn
