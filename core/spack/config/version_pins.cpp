#include "core/spack/config/version_pins.h"

#include "core/base/lists.h"
#include "core/spack/config/scopes.h"
#include "core/spack/config/spec_edit.h"
#include "core/yaml/yaml_edit.h"

#include <ranges>

namespace cairn::spack {
namespace {

struct Pin {
    const YamlNode* scalar;
    Versions versions;
    Span span; ///< In the scalar's text, with the @. It is empty if the scalar is a bare version.
    bool isRoot = false;
    const YamlNode* alternatives = nullptr; ///< The list of which one item is enough, if any.
};

class PinSearch {
public:
    explicit PinSearch(QString package) : m_package(std::move(package)) {}

    QList<Pin> in(const YamlNode& body) {
        for (const auto& [key, value] : std::views::zip(body.keys, body.items)) {
            const QString section = key.text.section(':', 0, 0);
            if (section == u"packages")
                visitPackages(value);
            else if (section == u"specs" || section == u"definitions" || section == u"toolchains")
                visit(value, {});
        }
        return m_pins;
    }

private:
    /// `owner` is the package that a spec with no name is about.
    void visit(const YamlNode& node, const QString& owner, const YamlNode* alternatives = nullptr) {
        static const QStringList noPins{"when", "exclude", "message", "group", "needs"};
        if (node.alias)
            return;
        if (node.isScalar())
            visitSpec(node, owner, alternatives);
        for (qsizetype i = 0; i < node.items.size(); ++i) {
            const QString key = node.keys.value(i).text;
            const YamlNode& item = node.items[i];
            if (key == u"override")
                in(item);
            else if (!noPins.contains(key))
                visit(item, owner, key == u"one_of" || key == u"any_of" ? &item : alternatives);
        }
    }

    void visitPackages(const YamlNode& packages) {
        for (const auto& [name, entry] : std::views::zip(packages.keys, packages.items)) {
            const QString owner = name.text.section(':', 0, 0);
            for (const auto& [key, value] : std::views::zip(entry.keys, entry.items)) {
                const QString setting = key.text.section(':', 0, 0);
                if (setting == u"require" || setting == u"prefer" || setting == u"providers")
                    visit(value, owner);
                else if (setting == u"version" && owner == m_package)
                    visitVersions(value);
            }
        }
    }

    void visitVersions(const YamlNode& list) {
        for (const YamlNode& item : list.items) {
            if (const auto versions = Versions::parse(item.text); versions && !list.alias)
                m_pins.append({.scalar = &item, .versions = *versions, .alternatives = &list});
        }
    }

    void visitSpec(const YamlNode& scalar, const QString& owner, const YamlNode* alternatives) {
        const Spec spec = Spec::parse(scalar.text.toUtf8()).value_or(Spec());
        for (const Spec* node : spec.nodes()) {
            const QString& name = node == &spec && spec.name.isEmpty() ? owner : node->name;
            if (name == m_package && !node->versions.isAny())
                m_pins.append({&scalar, node->versions, node->versionSpan,
                               node == &spec && owner.isEmpty(), alternatives});
        }
    }

    QString m_package;
    QList<Pin> m_pins;
};

/// `@1.3` would also take 1.3.1, so an equals sign is added where that matters.
QByteArray constraintFor(const Package& package, const Version& version, bool isExact) {
    const Versions range = Versions::parse(version.text()).value_or(Versions());
    const bool takesOthers = std::ranges::any_of(package.releases, [&](const Release& release) {
        return !(release.version == version) && range.contains(release.version);
    });
    return (isExact || takesOthers ? "@=" : "@") + version.text().toUtf8();
}

/// The root pins that stay: all but the one that allows the version, or else all but the newest.
QStringList keptRootsAmong(const QList<Pin>& pins, const Version& version) {
    const QList<Pin> roots = filtered(pins, &Pin::isRoot);
    if (roots.isEmpty())
        return {};
    const Pin moved = std::ranges::max(roots, {}, [&](const Pin& pin) {
        const Version named = pin.versions.single().value_or(Version(pin.versions.text()));
        return std::pair(pin.versions.contains(version), named);
    });
    QStringList kept;
    for (const Pin& pin : roots) {
        if (!pin.versions.overlaps(moved.versions) && !kept.contains(pin.versions.text()))
            kept.append(pin.versions.text());
    }
    return kept;
}

/// YAML reads Spack's overriding `packages::` as the key `packages:`.
QStringList pathOf(const YamlFile& file, const QString& package, const QString& setting) {
    return {bodyOf(file).indexOf("packages:") >= 0 ? "packages:" : "packages", package, setting};
}

const YamlNode& nodeAt(const YamlFile& file, const QStringList& path) {
    return bodyOf(file)[path[0]][path[1]][path[2]];
}

QByteArray toYaml(const Requirement& rule) {
    const auto quoted = [](const SharedSpec& spec) { return yaml::scalar(spec->toText()); };
    if (rule.specs.size() == 1 && rule.when.isEmpty())
        return quoted(rule.specs.first());
    const QByteArray when = rule.when.isEmpty() ? "" : ", when: " + quoted(rule.when.first());
    return (rule.policy == Requirement::Policy::AnyOf ? "{any_of: [" : "{one_of: [") +
           mapped(rule.specs, quoted).join(", ") + ']' + when + '}';
}

/// A rule of `all` passes over a package that lacks a variant which the rule names.
bool appliesTo(const Requirement& rule, const Package& package) {
    return std::ranges::all_of(rule.specs, [&](const SharedSpec& spec) {
        return std::ranges::all_of(spec->settings, [&](const Setting& setting) {
            return setting.kind != Setting::Kind::Variant || package.variant(setting.name);
        });
    });
}

} // namespace

PinMove movePins(const RecipeFile& stack, const YamlFile& file, const Package& package,
                 const Version& version, const std::optional<Version>& only,
                 const RecipeSource& source) {
    const QList<Pin> pins = PinSearch(package.name).in(bodyOf(file));
    PinMove result{{}, only ? QStringList() : keptRootsAmong(pins, version)};
    const auto allows = [&](const Pin& pin) { return pin.versions.contains(version); };
    QList<const YamlNode*> satisfied = mapped(filtered(pins, allows), &Pin::alternatives);
    QHash<const YamlNode*, TextEdits> withinSpecs;
    for (const Pin& pin : pins) {
        if (allows(pin) || (only && !pin.versions.contains(*only)) ||
            result.kept.contains(pin.versions.text()) ||
            (pin.alternatives && satisfied.contains(pin.alternatives)))
            continue;
        satisfied.append(pin.alternatives);
        if (pin.span.size() == 0)
            result.edits.append({pin.scalar->span, '\'' + version.text().toUtf8() + '\''});
        else
            withinSpecs[pin.scalar].append(
                {pin.span, constraintFor(package, version, pin.versions.isExact())});
    }
    for (const auto& [scalar, edits] : withinSpecs.asKeyValueRange()) {
        // A merge key shows one scalar in several places.
        if (!std::ranges::contains(result.edits, scalar->span, &TextEdit::span))
            result.edits += rewritten({stack, file.locate(*scalar)},
                                      applied(scalar->text.toUtf8(), edits), source);
    }
    return result;
}

TextEdits requireVersion(const YamlFile& file, const Package& package, const Version& version,
                         const Site& site) {
    const QStringList path = pathOf(file, package.name, "require");
    const YamlNode& written = nodeAt(file, path);
    const QByteArray pin = yaml::scalar(QString::fromUtf8(constraintFor(package, version, false)));
    if (written.isSequence())
        return yaml::append(file, written, pin);
    QByteArrayList rules;
    if (written.isScalar())
        rules.append(yaml::scalar(written.text));
    if (!site[package.name].required) {
        const auto applies = [&](const Requirement& rule) { return appliesTo(rule, package); };
        rules = mapped(filtered(site["all"].required.value_or(QList<Requirement>()), applies),
                       [](const Requirement& rule) { return toYaml(rule); });
    }
    rules.append(pin);
    return yaml::set(file, bodyOf(file), path, '[' + rules.join(", ") + ']');
}

TextEdits preferVersion(const YamlFile& file, const QString& package, const QString& version) {
    const QStringList path = pathOf(file, package, "version");
    const QStringList versions = QStringList{'=' + version} + nodeAt(file, path).texts();
    return yaml::set(file, bodyOf(file), path, ("['" + versions.join("', '") + "']").toUtf8());
}

} // namespace cairn::spack
