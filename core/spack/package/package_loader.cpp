#include "core/spack/package/package_loader.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text_map.h"
#include "core/spack/package/unsaved_packages.h"

namespace cairn::spack {

PackageLoader::PackageLoader(PackageCache& packageCache, const Context& context,
                             const QList<RecipeFile>& targets)
    : m_packageCache(packageCache), m_context(context), m_targets(targets) {
    for (const auto& listing : context.source->listings())
        m_listed += packageCache.reposIn(listing, *context.source);
    m_listed = withUnsavedPackages(m_listed, *context.source);
    useRepos(m_listed, context.source);
}

PackageLoader::PackageLoader(const PackageLoader& other, std::stop_token stop,
                             const QList<RecipeFile>& targets)
    : m_packageCache(other.m_packageCache),
      m_context{other.m_context.source, other.m_context.host, std::move(stop)},
      m_targets(targets),
      m_listed(other.m_listed) {
    useRepos(other.m_repos, m_context.source);
}

void PackageLoader::useRepos(const QList<PackageRepo>& repos,
                             std::shared_ptr<const RecipeSource> source) {
    m_context.source = std::move(source);
    m_repos = repos;
    m_pinned.clear();
    m_providers.reset();
    m_reader.emplace(m_packageCache.reader(), m_context,
                     [this](const QString& module) { return find(module); });
    for (const RecipeFile& target : std::as_const(m_targets)) {
        if (target.isSpec || target.name() != u"package.py")
            continue;
        const auto holds = [&](const PackageRepo& repo) {
            return !repo.packageIn(target).isEmpty();
        };
        if (std::ranges::none_of(m_repos, holds))
            m_repos.append(PackageRepo::around(target));
        const auto repo = std::ranges::find_if(std::as_const(m_repos), holds);
        m_pinned[repo->packageIn(target)] = repo - m_repos.constBegin();
    }
}

bool PackageLoader::catchUpWith(const PackageLoader& newer) {
    const auto isSame = [](const PackageRepo& ours, const PackageRepo& theirs) {
        return ours.root == theirs.root && ours.folders == theirs.folders;
    };
    if (m_context.host != newer.m_context.host || m_pinned != newer.m_pinned ||
        !std::ranges::equal(m_repos, newer.m_repos, isSame))
        return false;
    useRepos(newer.m_repos, newer.m_context.source);
    m_pinned = newer.m_pinned;
    return true;
}

const PackageRepo* PackageLoader::repoOf(const QString& name) const {
    if (const auto pinned = m_pinned.constFind(name); pinned != m_pinned.constEnd())
        return &m_repos[*pinned];
    return findBy(
        m_repos, [&](const PackageRepo& repo) { return repo.folders.contains(name); }, true);
}

bool PackageLoader::pin(const QString& name, const QString& nameSpace) {
    const PackageRepo* repo = findBy(m_repos, &PackageRepo::nameSpace, nameSpace);
    if (!repo || !repo->folders.contains(name))
        return false;
    m_pinned[name] = repo - m_repos.constData();
    return true;
}

QStringList PackageLoader::names() const {
    QStringList names;
    for (const PackageRepo& repo : m_repos)
        names += repo.folders.keys();
    names.sort();
    names.removeDuplicates();
    return names;
}

std::optional<RecipeFile> PackageLoader::fileOf(const QString& name) const {
    const PackageRepo* repo = repoOf(name);
    return repo ? std::optional(repo->fileOf(name)) : std::nullopt;
}

QString PackageLoader::nameIn(const RecipeFile& file) const {
    return requestFor(file).package;
}

PackageReader::Request PackageLoader::requestFor(const RecipeFile& file) const {
    for (const PackageRepo& repo : m_repos) {
        if (const QString name = repo.packageIn(file); !name.isEmpty())
            return {name, repo.moduleOf(name)};
    }
    const PackageRepo loose = PackageRepo::around(file);
    const QString name = loose.folders.constBegin().key();
    return {name, loose.moduleOf(name)};
}

Module PackageLoader::find(const QString& module) const {
    if (module.contains('/'))
        return findBeside(module.section('/', 0, 0), module.section('/', 1));
    Module found{module};
    for (const PackageRepo& repo : m_repos) {
        const Module here = repo.find(module, *m_context.source);
        if (here.file)
            return here;
        found.folder = found.folder || here.folder;
    }
    return found;
}

/// A module that a package imports by way of sys.path is named by the package's module, a slash,
/// and its path from the package's folder. resources/python/spack/imports.py makes such names.
Module PackageLoader::findBeside(const QString& owner, const QString& path) const {
    const QString name = owner + '/' + path;
    const std::optional<RecipeFile> package = find(owner).file;
    if (!package || path.split('/').contains(u".."))
        return {name};
    for (const char* ending : {".py", "/__init__.py"}) {
        if (const RecipeFile file = package->sibling(path + ending);
            m_context.source->contains(file))
            return {name, file};
    }
    return {name};
}

Result<SharedPackage> PackageLoader::decode(const PackageReader::Request& request,
                                            const PackageReader::Answer& read,
                                            Package::Part part) const {
    const QJsonObject& answer = read.fields;
    const RecipeFile& file = *request.module.file;
    if (const QJsonValue error = answer["error"]; error.isObject())
        return failure(error["code"].toString(), error["message"].toString(),
                       withSpan({file.id(), {}, error["line"].toInt(), error["column"].toInt()}));
    Package package{request.package, file, m_context.source->contentId(file).value_or(""),
                    request.module.legacy};
    package.isLasting = !read.looksAtFiles();
    package.read(answer, part, [&](const QString& module) {
        const auto holder = module == request.module.name ? file : find(module).file;
        return holder ? holder->id() : QString();
    });
    for (const QString& module : stringsOf(answer["modules"]))
        package.inheritedFiles.append(
            module == request.module.name ? file : find(module).file.value_or(file));
    return std::make_shared<const Package>(std::move(package));
}

QList<Result<SharedPackage>> PackageLoader::load(const QList<RecipeFile>& files,
                                                 Package::Part part) {
    std::vector<Result<SharedPackage>> packages(files.size());
    QList<qsizetype> unknown;
    for (qsizetype i = 0; i < files.size(); ++i) {
        const auto content = m_context.source->contentId(files[i]);
        const std::scoped_lock lock(m_packageCache.m_mutex);
        const PackageCache::Known* known = m_packageCache.m_packages.object(files[i].id());
        if (known && content == known->package->contentId && m_reader->areCurrent(known->imports))
            packages[i] = known->package;
        else
            unknown.append(i);
    }
    const auto requests = mapped(unknown, [&](qsizetype i) { return requestFor(files[i]); });
    m_reader->read(requests, [&](qsizetype i, const Result<PackageReader::Answer>& answer) {
        Result<SharedPackage>& package = packages[unknown.at(i)];
        package = answer.and_then([&](const auto& a) { return decode(requests[i], a, part); });
        if (package && answer->lasting && part == Package::Part::Everything)
            package = m_packageCache.keep(*package, answer->imports);
    });
    return {packages.begin(), packages.end()};
}

PackageReader::Builds PackageLoader::describeBuilds(const QJsonObject& facts,
                                                    const QList<RecipeFile>& packages) {
    return m_reader->describeBuilds(
        facts, mapped(packages, [this](const RecipeFile& file) { return moduleOf(file); }));
}

Location PackageLoader::withSpan(const Location& line, const QByteArray& word) const {
    if (line.line == 0 || line.span.size() > 0)
        return line;
    RecipeFile file = RecipeFile::onDisk(line.file);
    for (const PackageRepo& repo : m_repos) {
        if (const QString start = repo.root.id(); line.file.startsWith(start))
            file = {repo.root.root, repo.root.revision,
                    repo.root.path + line.file.sliced(start.size())};
    }
    const TextMap map(m_context.source->read(file).value_or(QByteArray()));
    Span span = lineAround(map.bytes(), map.offsetOfLine(line.line));
    span.begin = std::min(skipSpaceAndComments(map.bytes(), span.begin), span.end);
    // A directive may go on for some lines, until its first closing bracket.
    const qsizetype found = word.isEmpty() ? -1 : map.bytes().indexOf(word, span.begin);
    if (found >= 0 && found < std::max(span.end, map.bytes().indexOf(')', span.begin)))
        span = {found, found + word.size()};
    return map.locate(line.file, span);
}

} // namespace cairn::spack
