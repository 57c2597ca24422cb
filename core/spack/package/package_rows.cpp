// Builds a Package from the rows that resources/python/spack/directives.py describes.
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/package/package.h"

#include <QHash>

namespace cairn::spack {
namespace {

constexpr qsizetype firstArgument = 4;

class RowReader {
public:
    RowReader(Package& package, const std::function<QString(const QString&)>& fileOf)
        : m_package(package), m_fileOf(fileOf) {}

    void read(const QJsonArray& row) {
        m_row = row;
        const QString module = row.at(1).toString();
        if (module != m_module) {
            m_module = module;
            m_file = m_fileOf(module);
        }
        m_location = m_file.isEmpty() ? Location{m_package.file.id()}
                                      : Location{m_file, {}, row.at(2).toInt(), 1};
        if (const Result<> done = readDirective(row.at(0).toString()); !done)
            m_package.problems.append({done.error().code, done.error().message, m_location});
    }

private:
    QJsonValue argument(qsizetype index) const { return m_row.at(firstArgument + index); }

    Result<SharedSpec> spec(const QJsonValue& value) {
        const QString text = value.toString();
        SharedSpec& known = m_specs[text];
        if (known)
            return known;
        auto parsed = Spec::parse(text.toUtf8(), m_package.legacy ? Spec::Dialect::Legacy
                                                                  : Spec::Dialect::Current);
        if (!parsed)
            return failure("bad-directive", compose("In '%1': %2", text, parsed.error().message));
        return known = std::make_shared<Spec>(std::move(*parsed));
    }

    Result<SharedSpec> namedSpec(const QJsonValue& value) {
        const SharedSpec named = CAIRN_TRY(spec(value));
        if (named->name.isEmpty())
            return failure("bad-directive", compose("'%1' names no package.", value.toString()));
        return named;
    }

    /// Parses a spec about this package. A spec that names another package is read as a dependency.
    Result<SharedSpec> ownSpec(const QJsonValue& value) {
        const SharedSpec own = CAIRN_TRY(spec(value));
        return own->name.isEmpty() || own->name == m_package.name ? own
                                                                  : spec('^' + value.toString());
    }

    Result<QList<SharedSpec>> each(const QJsonValue& values,
                                   Result<SharedSpec> (RowReader::*parse)(const QJsonValue&)) {
        QList<SharedSpec> specs;
        for (const QJsonValue value : values.toArray())
            specs.append(CAIRN_TRY((this->*parse)(value)));
        return specs;
    }

    Result<> readDirective(const QString& kind) {
        const Directive head{m_location, CAIRN_TRY(each(m_row.at(3), &RowReader::ownSpec))};
        if (kind == u"version")
            return readRelease();
        if (kind == u"variant")
            return readVariant(head);
        if (kind == u"depends_on" || kind == u"extends")
            return readDependency(head, kind == u"extends");
        if (kind == u"conflicts")
            m_package.conflicts.append(
                {head, CAIRN_TRY(ownSpec(argument(0))), argument(1).toString()});
        if (kind == u"requires")
            m_package.requirements.append({head, CAIRN_TRY(each(argument(0), &RowReader::ownSpec)),
                                           argument(1).toString(),
                                           argument(2) == "any_of" ? Requirement::Policy::AnyOf
                                                                   : Requirement::Policy::OneOf});
        if (kind == u"provides")
            m_package.provisions.append(
                {head, CAIRN_TRY(each(argument(0), &RowReader::namedSpec))});
        if (kind == u"patch")
            m_package.patches.append(
                {head, argument(0).toString(), argument(1).toString(), argument(2).toInt()});
        return {};
    }

    Result<> readRelease() {
        const Release release{
            m_location,           Version(argument(0).toString()), argument(1).toBool(),
            argument(2).toBool(), argument(4).toString(),          argument(5).toString()};
        if (const QStringList unknown = stringsOf(argument(3)); !unknown.isEmpty())
            m_package.problems.append({"bad-directive",
                                       compose("version() has no argument %1.", unknown.first()),
                                       m_location, Severity::Warning});
        m_package.releases.append(release);
        return {};
    }

    Result<> readVariant(const Directive& head) {
        Variant variant{head, argument(0).toString(), argument(2).toString(),
                        stringsOf(argument(1))};
        variant.multi = argument(4).toBool();
        variant.sticky = argument(5).toBool();
        if (argument(3).isString())
            variant.range =
                argument(3) == "int" ? Variant::Range::Integers : Variant::Range::Anything;
        for (const QJsonValue item : argument(3).toArray()) {
            const QJsonValue when = item[1];
            if (when == false)
                continue;
            variant.values.append(
                {item[0].toString(),
                 when.isString() ? Condition{CAIRN_TRY(ownSpec(when))} : Condition(),
                 item[2].toInt()});
        }
        m_package.variants.append(variant);
        return {};
    }

    Result<> readDependency(const Directive& head, bool extends) {
        Dependency dependency{head, CAIRN_TRY(namedSpec(argument(0))),
                              usesNamed(stringsOf(argument(1))), m_file.isEmpty()};
        for (const QJsonValue patch : argument(2).toArray()) {
            const Directive line{m_location, CAIRN_TRY(each(patch[0], &RowReader::spec))};
            dependency.patches.append(
                {line, patch[1].toString(), patch[2].toString(), patch[3].toInt()});
        }
        dependency.extends = extends;
        m_package.dependencies.append(dependency);
        if (extends && dependency.spec->name == u"python" && m_package.name != u"python-venv")
            m_package.dependencies.append(
                {head, CAIRN_TRY(spec("python-venv")), Use::Build | Use::Run, true});
        return {};
    }

    Package& m_package;
    const std::function<QString(const QString&)>& m_fileOf;
    QHash<QString, SharedSpec> m_specs;
    QJsonArray m_row;
    QString m_module;
    QString m_file;
    Location m_location;
};

/// If a version is declared twice, the later declaration wins.
void sortReleases(QList<Release>& releases) {
    std::ranges::reverse(releases);
    std::ranges::stable_sort(releases, std::less(), &Release::version);
    releases.erase(std::ranges::unique(releases, {}, &Release::version).begin(), releases.end());
    std::ranges::sort(releases, isPickedBefore);
}

} // namespace

void Package::read(const QJsonObject& answer, Part part,
                   const std::function<QString(const QString&)>& fileOf) {
    description = answer["description"].toString();
    homepage = answer["homepage"].toString();
    tags = stringsOf(answer["tags"]);
    executables = stringsOf(answer["executables"]);
    hasCode = answer["has_code"].toBool();
    RowReader reader(*this, fileOf);
    for (const QJsonValue row : answer["rows"].toArray()) {
        const QString kind = row[0].toString();
        const bool isNeed = kind == u"depends_on" || kind == u"extends" || kind == u"provides";
        if (part == Part::Everything || kind == u"version" || (part == Part::Needs && isNeed))
            reader.read(row.toArray());
    }
    sortReleases(releases);
}

} // namespace cairn::spack
