#include "core/reader/cache.h"

#include <QDir>
#include <QFile>

#include <sqlite3.h>

namespace cairn {
namespace {

constexpr int busyMilliseconds = 2000;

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
    sqlite3_busy_timeout(m_database, busyMilliseconds);
    // No write-ahead log, which does not work on NFS, where home folders often are.
    execute("PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, answer BLOB NOT NULL)");
    note(sqlite3_prepare_v2(m_database, "SELECT answer FROM answers WHERE key = ?", -1, &m_select,
                            nullptr));
    note(sqlite3_prepare_v2(m_database, "INSERT OR REPLACE INTO answers VALUES (?, ?)", -1,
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
        note(sqlite3_step(m_insert));
        sqlite3_reset(m_insert);
    }
    execute("COMMIT");
    if (sqlite3_get_autocommit(m_database) == 0)
        execute("ROLLBACK");
    replaceIfDamaged();
}

} // namespace cairn
