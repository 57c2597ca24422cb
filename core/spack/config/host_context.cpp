#include "core/spack/config/host_context.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDate>
#include <QDir>
#include <QRegularExpression>
#include <QSysInfo>

#include <pwd.h>
#include <unistd.h>

namespace cairn::spack {
namespace {

const QRegularExpression& variablePattern() {
    static const QRegularExpression pattern(R"(\$(?|(\w+)|\{(\w+)\}))");
    return pattern;
}

QString loginName() {
    static const QString name = [] {
        const passwd* entry = getpwuid(getuid()); // NOLINT(concurrency-mt-unsafe): it runs once.
        return entry ? QString::fromLocal8Bit(entry->pw_name) : QString::number(getuid());
    }();
    return qEnvironmentVariable("USER", name);
}

std::optional<QString> environmentValue(const QString& name) {
    const QByteArray key = name.toUtf8();
    if (!qEnvironmentVariableIsSet(key))
        return std::nullopt;
    return qEnvironmentVariable(key);
}

/// Returns the first two numbers of the version of the Spack at SPACK_ROOT, such as "1.3".
std::optional<QString> shortVersionOfSpack() {
    static const QRegularExpression version(R"(__version__ = ['"](\d+\.\d+))");
    const QString file = qEnvironmentVariable("SPACK_ROOT") + "/lib/spack/spack/__init__.py";
    const auto found = version.match(QString::fromUtf8(readFile(file).value_or("")));
    return found.hasMatch() ? std::optional(found.captured(1)) : std::nullopt;
}

/// Expands a leading `~` or `~USER`. The name of an unknown user stays as it is.
QString withHomeExpanded(const QString& path) {
    const QString first = path.section('/', 0, 0);
    if (first == u"~")
        return QDir::homePath() + path.sliced(1);
    if (!first.startsWith('~'))
        return path;
    constexpr size_t entrySize = 16 << 10;
    std::vector<char> buffer(entrySize);
    passwd entry{};
    passwd* found = nullptr;
    getpwnam_r(first.sliced(1).toLocal8Bit(), &entry, buffer.data(), buffer.size(), &found);
    return found ? QString::fromLocal8Bit(found->pw_dir) + path.sliced(first.size()) : path;
}

Value dictionary(const QList<std::pair<QString, Value>>& entries) {
    Value value{Value::Kind::Dict};
    for (const auto& [key, item] : entries) {
        value.keys.append(Value::of(key));
        value.items.append(item);
    }
    return value;
}

/// The sandbox gets only the environment variables that the condition names in quotes.
Value environmentFor(const QString& condition) {
    QList<std::pair<QString, Value>> variables;
    static const QRegularExpression quotedName(R"(['"](\w+)['"])");
    for (const auto& match : quotedName.globalMatch(condition)) {
        if (const auto value = environmentValue(match.captured(1)))
            variables.append({match.captured(1), Value::of(*value)});
    }
    return dictionary(variables);
}

} // namespace

bool isRemoteUrl(const QString& text) {
    static const QRegularExpression scheme(R"(^(?!file:)[a-zA-Z][\w+.-]*://)");
    return text.contains(scheme);
}

QString diskPathOf(const RecipeFile& file) {
    return QDir::cleanPath(file.root + '/' + file.path);
}

RecipeFile fileBelow(const RecipeFile& folder, const QString& name) {
    if (folder.isOnDisk())
        return RecipeFile::onDisk(folder.id() + '/' + name);
    const QString path = folder.path.isEmpty() ? name : folder.path + '/' + name;
    return {folder.root, folder.revision, QDir::cleanPath(path)};
}

QString HostContext::target() const {
    return m_loader.packageCache().targetOf(m_loader.context().host);
}

/// Spack's own variables are found in any case, and come before those of the environment.
std::optional<QString> HostContext::valueOf(const QString& variable) const {
    const HostFacts& host = m_loader.context().host;
    const QString name = variable.toLower();
    if (name == u"spack")
        return environmentValue("SPACK_ROOT");
    if (name == u"spack_short_version")
        return shortVersionOfSpack();
    if (name == u"target")
        return target();
    if (name == u"arch" || name == u"architecture")
        return compose("linux-%1-%2", host.distribution, target());
    const QHash<QString, QString> values{
        {"user", loginName()},
        {"tempdir", QDir::tempPath()},
        {"user_cache_path",
         absolutePath(qEnvironmentVariable("SPACK_USER_CACHE_PATH", "~/.spack"))},
        {"platform", "linux"},
        {"os", host.distribution},
        {"operating_system", host.distribution},
        {"target_family", host.architecture},
        {"date", QDate::currentDate().toString(Qt::ISODate)}};
    return values.contains(name) ? values[name] : environmentValue(variable);
}

QString HostContext::expanded(const ConfigNode& value, Variables variables) const {
    const QString stack = value.origin ? value.origin->environment : QString();
    QString text;
    qsizetype done = 0;
    for (const auto& match : variablePattern().globalMatch(value.text)) {
        std::optional<QString> found;
        if (match.captured(1).toLower() == u"env" && !stack.isEmpty())
            found = stack;
        else if (variables == Variables::All)
            found = valueOf(match.captured(1));
        text += value.text.sliced(done, match.capturedStart() - done);
        text += found.value_or(match.captured());
        done = match.capturedEnd();
    }
    text += value.text.sliced(done);
    return variables == Variables::All ? withHomeExpanded(text) : text;
}

QString HostContext::pathIn(const ConfigNode& value, Variables variables) const {
    if (isRemoteUrl(value.text))
        return value.text;
    QString path = expanded(value, variables);
    if (path.startsWith(u"file://"))
        path = path.section("://", 1);
    if (isRemoteUrl(path) || path.startsWith('$') || path.startsWith('~') || !value.origin)
        return path;
    return absolutePath(path, QFileInfo(diskPathOf(value.origin->file)).path());
}

Result<RecipeFile> HostContext::fileIn(const ConfigNode& value) const {
    if (const auto unset = variablePattern().match(expanded(value)); unset.hasMatch()) {
        const bool isSpack = unset.captured(1).toLower().section('_', 0, 0) == u"spack";
        return failure("bad-setting",
                       compose("%1 is not set.%2", unset.captured(),
                               isSpack ? " Cairn takes it from SPACK_ROOT." : ""),
                       value.location());
    }
    const QString path = pathIn(value);
    if (value.origin && !value.origin->file.isOnDisk()) {
        const RecipeFile& holder = value.origin->file;
        if (path == holder.root || path.startsWith(holder.root + '/'))
            return RecipeFile{holder.root, holder.revision, path.mid(holder.root.size() + 1)};
    }
    return RecipeFile::onDisk(path);
}

Result<bool> HostContext::applies(const ConfigNode& item) const {
    const ConfigNode& when = item["when"];
    if (when.text.isEmpty())
        return true;
    const Context& context = m_loader.context();
    const Value triple = Value::of(*valueOf("arch"));
    const Value names = dictionary({{"platform", Value::of("linux")},
                                    {"os", Value::of(context.host.distribution)},
                                    {"target", Value::of(target())},
                                    {"arch", triple},
                                    {"architecture", triple},
                                    {"arch_str", triple},
                                    {"hostname", Value::of(QSysInfo::machineHostName())},
                                    {"env", environmentFor(when.text)}});
    Reader& reader = m_loader.packageCache().reader();
    const Task task{"condition", names.encode()};
    const auto answer = reader.read(task, {RecipeFile::typed(when.text)}, context).first();
    if (answer && answer->has("holds"))
        return (*answer)["holds"].isTruthy();
    return failure("evaluation",
                   "Cairn cannot evaluate this condition. " +
                       (answer ? (*answer)["message"].text : answer.error().message),
                   when.location());
}

} // namespace cairn::spack
