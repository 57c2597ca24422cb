#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <optional>

namespace cairn::spack {

/// A version, ordered as in Spack: 1.9rc1 < 1.9 < 1.9.1 < 1.10 < main < develop.
class Version {
public:
    Version() = default;
    explicit Version(QString text);

    const QString& text() const { return m_text; }
    bool isBranch() const { return m_branch; }
    bool isPrerelease() const { return m_prerelease; }

    bool operator==(const Version& other) const { return m_key == other.m_key; }
    bool operator<(const Version& other) const { return m_key < other.m_key; }

private:
    friend class Versions;

    QString m_text;
    QByteArray m_key;  ///< Bytes that sort as the versions do.
    QByteArray m_next; ///< The key of the first version that a range ending here leaves out.
    bool m_branch = false;
    bool m_prerelease = false;
};

/// The version ranges after the @ of a spec, such as `1.2:1.4,=2`. A default-constructed value
/// contains every version.
class Versions {
public:
    /// Returns nothing if the text is not a list of ranges, or if a range runs backwards.
    static std::optional<Versions> parse(const QString& text);
    static Versions only(const Version& version);

    const QString& text() const { return m_text; }
    bool isAny() const { return m_ranges.isEmpty(); }
    bool contains(const Version& version) const;
    bool overlaps(const Versions& other) const;

    /// The branch, tag or commit of `git.REF=1.2` or `COMMIT=1.2`. Empty if there is none.
    QString gitReference() const;

    /// Returns the version of `1.2` or `=1.2`, and nothing for a range or a list.
    std::optional<Version> single() const;
    bool isExact() const { return m_text.contains('=') && single(); }

private:
    struct Range {
        QByteArray low;
        QByteArray end;
    };

    QString m_text;
    QList<Range> m_ranges;
};

} // namespace cairn::spack
