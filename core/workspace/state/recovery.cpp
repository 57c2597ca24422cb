#include "core/workspace/state/recovery.h"

#include "core/base/json.h"

#include <QDir>
#include <QUuid>

namespace cairn {
namespace {

constexpr int formatVersion = 1;
constexpr std::chrono::milliseconds pause(300);
constexpr qint64 largestFile = 1 << 30;

QString folder() {
    return stateFolder() + "/unsaved";
}

QByteArray bytesIn(const QJsonValue& text) {
    return QByteArray::fromBase64(text.toString().toLatin1());
}

} // namespace

Recovery::Recovery(Workspace& workspace, QObject* parent)
    : QObject(parent),
      m_workspace(workspace),
      m_path(folder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".json"),
      m_lock(m_path + ".lock") {
    QDir().mkpath(folder());
    QFile::setPermissions(folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    m_lock.tryLock();
    m_soon.setSingleShot(true);
    m_soon.setInterval(pause);
    // A running timer is not restarted, so text is also kept while the user types without a pause.
    for (const auto change :
         {&Workspace::documentEdited, &Workspace::documentSaved, &Workspace::documentClosing}) {
        connect(&workspace, change, this, [this] {
            if (!m_soon.isActive())
                m_soon.start();
        });
    }
    connect(&m_soon, &QTimer::timeout, this, [this] {
        m_writing.run([this, bytes = unsaved()](const Background::Turn& turn) {
            if (const Result<> kept = keep(bytes); !kept)
                turn.publish([this, kept] { emit failed(kept.error()); });
        });
    });
    connect(&workspace.repositories(), &Repositories::opened, this, &Recovery::recover,
            Qt::SingleShotConnection);
}

QByteArray Recovery::unsaved() const {
    const auto changed = filtered(m_workspace.documents(), [](const Document* document) {
        return document->bytes() != document->savedBytes();
    });
    const auto entry = [](const Document* document) {
        const RecipeFile& file = document->file();
        return QJsonObject{{"root", file.root},
                           {"revision", file.revision},
                           {"path", file.path},
                           {"saved", QString::fromLatin1(document->savedBytes().toBase64())},
                           {"text", QString::fromLatin1(document->bytes().toBase64())}};
    };
    return changed.isEmpty()
               ? QByteArray()
               : jsonLine({{"version", formatVersion}, {"documents", jsonArray(changed, entry)}});
}

Result<> Recovery::keep(const QByteArray& bytes) {
    const std::scoped_lock lock(m_mutex);
    if (!bytes.isEmpty() && !m_forgotten)
        return writeFile(m_path, bytes, Readers::Trusted);
    QFile::remove(m_path);
    return {};
}

void Recovery::forget() {
    const std::scoped_lock lock(m_mutex);
    m_forgotten = true;
    QFile::remove(m_path);
}

void Recovery::recover() {
    QList<Document*> documents;
    for (const QFileInfo& file :
         QDir(folder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile owner(file.filePath() + ".lock");
        owner.setStaleLockTime(0);
        if (!owner.tryLock())
            continue;
        const QJsonObject kept = parseJson(readFile(file.filePath(), largestFile).value_or(""));
        const QJsonArray entries = kept["documents"].toArray();
        const auto isTaken = [&](const QJsonValue& entry) {
            return std::ranges::any_of(documents, [&](const Document* document) {
                return document->file().root == entry["root"] &&
                       document->file().path == entry["path"];
            });
        };
        // A second unsaved text of the same file is left for the next start.
        if (kept["version"] != formatVersion || std::ranges::any_of(entries, isTaken))
            continue;
        for (const QJsonValue entry : entries)
            documents.append(restore(entry));
        if (keep(unsaved()))
            QFile::remove(file.filePath());
    }
    if (!documents.isEmpty())
        emit recovered(documents);
}

Document* Recovery::restore(const QJsonValue& entry) {
    const RecipeFile file{entry["root"].toString(), entry["revision"].toString(),
                          entry["path"].toString()};
    Document* document = m_workspace.repositories().snapshot().catalog().read(file)
                             ? m_workspace.open(file)
                             : m_workspace.create(file);
    // If the file has changed since, the text must not pass for an edit of what is there now.
    document->setSavedBytes(bytesIn(entry["saved"]));
    document->apply({{{0, document->bytes().size()}, bytesIn(entry["text"])}});
    return document;
}

} // namespace cairn
