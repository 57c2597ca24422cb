#include "core/spack/edit/choices.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/yaml/yaml_edit.h"

namespace cairn::spack {

Choices::Choices(const Request& request, const RecipeFile& subject, const Package& package,
                 SitePackages& sitePackages)
    : m_subject(subject), m_package(package), m_sitePackages(&sitePackages) {
    const auto isItsOwn = [&](const RequestedSpec& requested) {
        const QString& name = requested.spec->name;
        return requested.source.editable &&
               (name == package.name ||
                (sitePackages.isVirtual(name) && package.virtuals().contains(name)));
    };
    const auto namesIt = [&](const RequestedSpec& requested) {
        const QList<const Spec*> nodes = requested.spec->nodes();
        return requested.source.editable &&
               (requested.source.file.isSpec || findBy(nodes, &Spec::name, package.name));
    };
    m_requested = findBy(request, isItsOwn, true);
    if (!m_requested) {
        m_requested = findBy(request, namesIt, true);
        m_isOwn = m_requested == nullptr;
    }
    if (m_requested)
        m_text = m_requested->source.text;
}

Choices Choices::through(SitePackages& sitePackages) const {
    Choices copy = *this;
    copy.m_sitePackages = &sitePackages;
    return copy;
}

Choices Choices::withText(const QByteArray& text) const {
    Choices other = *this;
    other.m_text = text;
    return other;
}

QStringList Choices::alternativesFor(const QString& key) const {
    if (key == u"compiler")
        return m_sitePackages->providers("c") + m_sitePackages->providers("cxx") +
               m_sitePackages->providers("fortran");
    return key.startsWith(u"provider.") ? m_sitePackages->providers(key.section('.', 1))
                                        : QStringList();
}

bool Choices::isSetBy(const UserConstraint& constraint, const QString& key) const {
    if (constraint.requested != m_requested)
        return false;
    if (constraint.node->name != m_package.name)
        return !constraint.isRoot() && alternativesFor(key).contains(constraint.node->name);
    return constraint.setting
               ? key == "variant." + constraint.setting->name
               : key == u"version" && constraint.assumption.kind == Assumption::Kind::Version;
}

/// If values exclude each other, the last value wins.
Result<QStringList> Choices::valuesFor(const QString& name, const QString& value) const {
    const Variant* variant = m_package.variant(name);
    if (!variant)
        return failure("usage", compose("%1 has no variant %2.%3", m_package.name, name,
                                        didYouMean(name, m_package.variantNames())));
    const QStringList values =
        (variant->isSwitch() ? value.toLower() : value).split(',', Qt::SkipEmptyParts);
    return filtered(values, [&](const QString& text) {
        return variant->setOf(text) == variant->setOf(values.last());
    });
}

Result<QByteArray> Choices::with(const QString& key, const QString& value) const {
    const SpecEdit edit(m_text, m_package.name, m_isOwn);
    QByteArray text = value.toUtf8();
    if (key == u"version") {
        const auto loose = Versions::parse(value);
        const auto fits = [&](const Release& release) { return loose->contains(release.version); };
        const bool ambiguous = loose && loose->single() &&
                               std::ranges::count_if(m_package.releases, fits) > 1 &&
                               findBy(m_package.releases, &Release::version, *loose->single());
        text = edit.withVersion(ambiguous && !loose->isExact() ? '=' + value : value);
    } else if (key == u"compiler") {
        text = edit.withDependency(value, alternativesFor(key));
    } else if (key.startsWith(u"provider.")) {
        text = edit.withDependency(value.isEmpty() ? value : key.section('.', 1) + '=' + value,
                                   alternativesFor(key));
    } else if (key != u"spec") {
        const QString name = key.startsWith(u"variant.") ? key.section('.', 1) : key;
        text = edit.withVariant(name, CAIRN_TRY(valuesFor(name, value)));
    }
    if (const auto parsed = Spec::parse(text); !parsed)
        return failure("bad-value",
                       compose("In '%1': %2", QString::fromUtf8(text), parsed.error().message));
    if (text.isEmpty() && m_requested && m_requested->kind == RequestedSpec::Kind::Root)
        return m_requested->spec->name.toUtf8();
    return text;
}

Result<Change> Choices::changeTo(const QByteArray& text) const {
    const Context& context = m_sitePackages->loader().context();
    if (m_requested && !text.isEmpty())
        return Change{m_requested->source.file,
                      rewritten(m_requested->source, text, *context.source)};
    const YamlFile file = CAIRN_TRY(parseEnvironment(m_subject, context));
    const YamlNode& packages = bodyOf(file)["packages"];
    const YamlNode& entry = packages[m_package.name];
    if (m_requested)
        return Change{m_subject,
                      entry.keys.size() == 1
                          ? yaml::remove(file, packages, packages.indexOf(m_package.name))
                          : yaml::remove(file, entry, entry.indexOf("require"))};
    if (!entry["require"].isNull())
        return failure(
            "bad-value",
            compose("%1 has a list of requirements. Change it in the text.", m_package.name),
            file.locate(entry["require"]));
    return Change{m_subject, text.isEmpty() ? TextEdits()
                                            : yaml::set(file, bodyOf(file),
                                                        {"packages", m_package.name, "require"},
                                                        yaml::scalar(QString::fromUtf8(text)))};
}

} // namespace cairn::spack
