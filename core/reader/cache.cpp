#include "core/reader/cache.h"

#include <QDir>
#include <QFile>
#include <QHashFunctions>

#include <sqlite3.h>

namespace cairn {
namespace {

constexpr int busyMilliseconds = 2000;

/// SQLite detects damage to its own structure, but not damage inside a value.
sqlite3_int64 checksumOf(const QByteArray& key, const QByteArray& answer) {
    return static_cast<sqlite3_int64>(qHash(key) ^ qHash(answer));
}

void bind(sqlite3_stmt* statement, int index, const QByteArray& bytes) {
    sqlite3_bind_blob64(statement, index, bytes.constData(), bytes.size(), SQLITE_STATIC);
}

} // namespace

Cache::Cache(QString path) : m_path(std::move(path)) {
    open();
    replaceIfDamaged();
}

Cache::~Cache() {
    close();
}

void Cache::open() {
    QDir().mkpath(QFileInfo(m_path).path());
    m_damaged = false;
    note(sqlite3_open(QFile::encodeName(m_path).constData(), &m_database));
    QFile::setPermissions(m_path, QFile::ReadOwner | QFile::WriteOwner); // Recipes may be private.
    sqlite3_busy_timeout(m_database, busyMilliseconds);
    // No write-ahead log, which does not work on NFS, where home folders often are.
    // The table's name has the version of the format, so that releases can share the file.
    execute("PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS answers1 (key BLOB PRIMARY KEY, answer BLOB, checksum)");
    note(sqlite3_prepare_v2(m_database, "SELECT answer, checksum FROM answers1 WHERE key = ?", -1,
                            &m_select, nullptr));
    note(sqlite3_prepare_v2(m_database, "INSERT OR REPLACE INTO answers1 VALUES (?, ?, ?)", -1,
                            &m_insert, nullptr));
}

void Cache::close() {
    sqlite3_finalize(std::exchange(m_select, nullptr));
    sqlite3_finalize(std::exchange(m_insert, nullptr));
    sqlite3_close(std::exchange(m_database, nullptr));
}

void Cache::note(int status) {
    m_damaged = m_damaged || status == SQLITE_CORRUPT || status == SQLITE_NOTADB;
}

void Cache::execute(const char* statement) {
    note(sqlite3_exec(m_database, statement, nullptr, nullptr, nullptr));
}

void Cache::replaceIfDamaged() {
    if (!m_damaged)
        return;
    close();
    QFile::remove(m_path);
    open();
}

QList<std::optional<QByteArray>> Cache::find(const QList<QByteArray>& keys) {
    const std::scoped_lock lock(m_mutex);
    QList<std::optional<QByteArray>> answers(keys.size());
    if (!m_select || keys.isEmpty())
        return answers;
    execute("BEGIN");
    int status = SQLITE_DONE;
    for (qsizetype i = 0; i < keys.size() && (status == SQLITE_ROW || status == SQLITE_DONE); ++i) {
        bind(m_select, 1, keys[i]);
        note(status = sqlite3_step(m_select));
        if (status == SQLITE_ROW) {
            const void* answer = sqlite3_column_blob(m_select, 0);
            answers[i].emplace(static_cast<const char*>(answer), sqlite3_column_bytes(m_select, 0));
            if (sqlite3_column_int64(m_select, 1) != checksumOf(keys[i], *answers[i]))
                answers[i].reset();
        }
        sqlite3_reset(m_select);
    }
    execute("COMMIT");
    replaceIfDamaged();
    return answers;
}

void Cache::store(const Entries& entries) {
    const std::scoped_lock lock(m_mutex);
    if (!m_insert || entries.isEmpty())
        return;
    execute("BEGIN IMMEDIATE");
    for (const auto& [key, answer] : entries) {
        if (sqlite3_get_autocommit(m_database) != 0)
            break; // The transaction was refused or has been rolled back.
        bind(m_insert, 1, key);
        bind(m_insert, 2, answer);
        sqlite3_bind_int64(m_insert, 3, checksumOf(key, answer));
        note(sqlite3_step(m_insert));
        sqlite3_reset(m_insert);
    }
    execute("COMMIT");
    if (sqlite3_get_autocommit(m_database) == 0)
        execute("ROLLBACK");
    replaceIfDamaged();
}

} // namespace cairn
