#include "core/spack/spec/spec.h"

#include "core/base/lists.h"

#include <QHash>
#include <QRegularExpression>

namespace cairn::spack {
namespace {

QString quoted(const QString& value) {
    static const QRegularExpression plain(R"(^[\w+*.,:/-]+$)");
    const QChar quote = value.contains('\'') ? '"' : '\'';
    return plain.match(value).hasMatch() ? value : quote + value + quote;
}

QString edgeOf(const Spec& dependency) {
    QString text = dependency.propagates ? "%%" : dependency.direct ? "%" : "^";
    QStringList attributes;
    if (dependency.uses)
        attributes.append("deptypes=" + namesOf(dependency.uses).join(','));
    if (dependency.when)
        attributes.append("when=" + quoted(dependency.when->toText()));
    if (!attributes.isEmpty())
        text += '[' + attributes.join(' ') + "] ";
    return dependency.virtuals.isEmpty() ? text : text + dependency.virtuals.join(',') + '=';
}

} // namespace

Setting::Kind Setting::kindOf(const QString& name) {
    using enum Setting::Kind;
    static const QHash<QString, Setting::Kind> kinds{
        {"cflags", Flags},    {"cxxflags", Flags}, {"fflags", Flags},          {"cppflags", Flags},
        {"ldflags", Flags},   {"ldlibs", Flags},   {"platform", Platform},     {"os", Platform},
        {"target", Platform}, {"arch", Platform},  {"architecture", Platform}, {"dev_path", Source},
        {"commit", Source},   {"patches", Source}, {"namespace", Source}};
    return kinds.value(name, Variant);
}

bool Setting::isSwitch() const {
    return kind == Kind::Variant && values.size() == 1 &&
           (values.first() == u"true" || values.first() == u"false");
}

QString Setting::toText() const {
    const int signs = propagates ? 2 : 1;
    if (isSwitch())
        return QString(signs, values.first() == u"true" ? '+' : '~') + name;
    return name + (exact ? ":" : "") + QString(signs, '=') + quoted(values.join(','));
}

QString Spec::toText() const {
    QString text = nameSpace.isEmpty() ? name : nameSpace + '.' + name;
    if (!versions.isAny())
        text += '@' + versions.text();
    for (const Setting& item : filtered(settings, &Setting::isSwitch))
        text += item.toText();
    for (const Setting& item : filtered(settings, std::not_fn(&Setting::isSwitch)))
        text += ' ' + item.toText();
    if (!hash.isEmpty())
        text += (text == name ? "/" : " /") + hash;
    for (const bool percent : {true, false}) {
        for (const Spec& dependency : dependencies) {
            if (dependency.direct == percent)
                text += ' ' + edgeOf(dependency) + dependency.toText();
        }
    }
    return text.trimmed();
}

const Setting* Spec::setting(const QString& key) const {
    return findBy(settings, &Setting::name, key);
}

QList<const Spec*> Spec::nodes() const {
    QList<const Spec*> all{this};
    for (const Spec& dependency : dependencies)
        all += dependency.nodes();
    return all;
}

} // namespace cairn::spack
