#include "core/easybuild/resolve/generation_names.h"

#include <QRegularExpression>

namespace cairn::easybuild {

QHash<QString, QString> generationNames(const QStringList& toolchains, EasyconfigLoader& loader) {
    static const QRegularExpression halfYear("^20[0-9]{2}([ab]|[.][12])$");
    QHash<QString, QString> bottoms;
    QHash<QString, QString> names;
    for (const QString& text : toolchains) {
        const auto toolchain = Toolchain::parse(text);
        if (!toolchain)
            continue;
        const QList<Toolchain>& levels = loader.hierarchy(*toolchain);
        const auto core = std::ranges::find(levels, "GCCcore", &Toolchain::name);
        const QString bottom = (core == levels.end() ? levels.last() : *core).toString();
        bottoms[text] = bottom;
        if (toolchain->version.contains(halfYear) && toolchain->version > names.value(bottom))
            names[bottom] = toolchain->version;
    }
    for (QString& bottom : bottoms)
        bottom = names.value(bottom, bottom);
    return bottoms;
}

} // namespace cairn::easybuild
