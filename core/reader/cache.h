#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <mutex>
#include <optional>

struct sqlite3;
struct sqlite3_stmt;

namespace cairn {

/// Stores answers by key in an SQLite file that several processes may share. The cache never fails:
/// a damaged file is replaced, and an unusable file acts as an empty cache. Thread-safe.
class Cache {
public:
    using Entries = QList<std::pair<QByteArray, QByteArray>>;

    explicit Cache(QString path);
    ~Cache();
    Q_DISABLE_COPY_MOVE(Cache)

    /// One result for each key, in one transaction.
    QList<std::optional<QByteArray>> find(const QList<QByteArray>& keys);
    void store(const Entries& entries);

private:
    void open();
    void close();
    void note(int status);
    void execute(const char* statement);
    void replaceIfDamaged();

    std::mutex m_mutex;
    QString m_path;
    sqlite3* m_database = nullptr;
    sqlite3_stmt* m_select = nullptr;
    sqlite3_stmt* m_insert = nullptr;
    bool m_damaged = false;
};

} // namespace cairn
