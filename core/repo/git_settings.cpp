#include "core/repo/git_settings.h"

#include "core/base/text.h"

#include <QDirIterator>

#include <sys/stat.h>
#include <unistd.h>

namespace cairn::git {
namespace {

struct SharedMode {
    mode_t bits = 0;
    bool isExact = false; ///< The bits replace those of the umask, and do not only add to them.
};

/// As git-init(1) describes the values of `--shared`.
SharedMode sharedModeOf(git_repository* repository) {
    constexpr int octal = 8;
    const char* name = "core.sharedRepository";
    const QString value = textSetting(repository, name);
    if (QStringList{"all", "world", "everybody", "2"}.contains(value))
        return {0664};
    if (const mode_t bits = value.toUInt(nullptr, octal); bits > 1)
        return {bits & 0666, true};
    return {value == u"group" || isEnabled(repository, name) ? 0660U : 0U};
}

void share(const QString& path, const SharedMode& shared) {
    const QByteArray name = QFile::encodeName(path);
    struct stat status{};
    if (lstat(name.constData(), &status) != 0 || status.st_uid != geteuid() ||
        S_ISLNK(status.st_mode))
        return;
    const mode_t before = status.st_mode & ALLPERMS;
    mode_t added = before & S_IWUSR ? shared.bits : shared.bits & ~0222;
    if (before & S_IXUSR)
        added |= (added & 0444) >> 2;
    if (S_ISDIR(status.st_mode) && (added & S_IRWXG))
        added |= S_ISGID;
    if (const mode_t after = (shared.isExact ? before & ~ACCESSPERMS : before) | added;
        after != before)
        chmod(name.constData(), after);
}

} // namespace

QString textSetting(git_repository* repository, const char* name) {
    Handle<git_config, git_config_free> settings;
    const int status = repository ? git_repository_config(std::out_ptr(settings), repository)
                                  : git_config_open_default(std::out_ptr(settings));
    Handle<git_config_entry, git_config_entry_free> entry;
    if (status != 0 || git_config_get_entry(std::out_ptr(entry), settings.get(), name) != 0)
        return {};
    return entry->value ? QString::fromUtf8(entry->value) : "true"; // A name alone means true.
}

bool isEnabled(git_repository* repository, const char* name) {
    int value = 0;
    return git_config_parse_bool(&value, textSetting(repository, name).toUtf8().constData()) == 0 &&
           value != 0;
}

Result<> setTextSetting(git_repository* repository, const QString& name, const QString& value) {
    const QString deed = "set " + name;
    Handle<git_config, git_config_free> settings;
    CAIRN_TRY(succeeded(git_repository_config(std::out_ptr(settings), repository), deed));
    return succeeded(
        git_config_set_string(settings.get(), qUtf8Printable(name), qUtf8Printable(value)), deed);
}

Result<> requireUnfiltered(git_repository* repository, const QStringList& paths) {
    for (const QString& path : paths) {
        for (const char* attribute : {"filter", "working-tree-encoding"}) {
            const char* value = nullptr;
            CAIRN_TRY(succeeded(git_attr_get(&value, repository, GIT_ATTR_CHECK_FILE_THEN_INDEX,
                                             path.toUtf8().constData(), attribute),
                                "read the attributes of " + path));
            if (git_attr_value(value) == GIT_ATTR_VALUE_STRING)
                return failure("git", compose("%1 has the attribute %2=%3, and Cairn runs no "
                                              "filters. Do this with git.",
                                              path, attribute, value));
        }
    }
    return {};
}

Result<> requireUnfiltered(const QByteArray& stored) {
    using namespace std::string_view_literals;
    for (const auto& [filter, start] :
         {std::pair{"Git LFS", "version https://git-lfs."sv}, {"git-crypt", "\0GITCRYPT\0"sv}}) {
        if (stored.startsWith(QByteArrayView(start)))
            return failure("unreadable-file",
                           compose("Only %1 can give its content. Check the repository out with "
                                   "git, and add that folder.",
                                   filter));
    }
    return {};
}

QString sshCommandOf(git_repository* repository) {
    if (const QString command = qEnvironmentVariable("GIT_SSH_COMMAND"); !command.isEmpty())
        return command;
    // As in git, somebody else's repository must not be able to run a command as this user.
    const bool isOwn =
        repository &&
        QFileInfo(QFile::decodeName(git_repository_commondir(repository))).ownerId() == geteuid();
    if (const QString command = textSetting(isOwn ? repository : nullptr, "core.sshCommand");
        !command.isEmpty())
        return command;
    const QString program = qEnvironmentVariable("GIT_SSH");
    return program.isEmpty() ? program : shellQuoted(program);
}

Sharing::~Sharing() {
    const SharedMode shared = sharedModeOf(m_repository);
    if (shared.bits == 0)
        return;
    QDirIterator walk(QFile::decodeName(git_repository_commondir(m_repository)),
                      QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden,
                      QDirIterator::Subdirectories);
    while (walk.hasNext())
        share(walk.next(), shared);
}

} // namespace cairn::git
