#include "core/spack/package/package_loader.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text_map.h"

namespace cairn::spack {

QList<Layer> Memory::layersIn(const std::shared_ptr<const Listing>& listing,
                              const RecipeSource& source) {
    const std::scoped_lock lock(m_mutex);
    m_layers.removeIf([](const auto& known) { return known.first.expired(); });
    for (const auto& [known, layers] : std::as_const(m_layers)) {
        if (known.lock() == listing)
            return layers;
    }
    return m_layers.emplace_back(listing, Layer::allIn(*listing, source)).second;
}

QJsonObject Memory::toolingOf(const HostFacts& host) {
    if (!host.tooling.isEmpty())
        return host.tooling;
    std::call_once(m_looked, [this] {
        const QString script = QString::fromUtf8(resource("python/runner/machine.py"));
        if (const auto python = Process::start({{m_reader->python(), "-I", "-S", "-c", script}}))
            m_tooling = parseJson((*python)->receive({std::chrono::minutes(1)}).value_or(""))
                            .value("tooling")
                            .toObject();
    });
    return m_tooling;
}

Library::Library(Memory& memory, const Context& context, const QList<RecipeFile>& targets)
    : m_memory(memory),
      m_context(context),
      m_reader(memory.reader(), context, [this](const QString& module) { return find(module); }) {
    for (const auto& listing : context.source->listings())
        m_layers += memory.layersIn(listing, *context.source);
    for (const RecipeFile& target : targets) {
        if (target.isTyped() || target.name() != u"package.py")
            continue;
        const auto holds = [&](const Layer& layer) { return !layer.packageIn(target).isEmpty(); };
        if (std::ranges::none_of(m_layers, holds))
            m_layers.append(Layer::around(target));
        const auto layer = std::ranges::find_if(std::as_const(m_layers), holds);
        m_pinned[layer->packageIn(target)] = layer - m_layers.constBegin();
    }
}

const Layer* Library::layerOf(const QString& name) const {
    if (const auto pinned = m_pinned.constFind(name); pinned != m_pinned.constEnd())
        return &m_layers[*pinned];
    return findBy(m_layers, [&](const Layer& layer) { return layer.folders.contains(name); }, true);
}

bool Library::pin(const QString& name, const QString& nameSpace) {
    const Layer* layer = findBy(m_layers, &Layer::nameSpace, nameSpace);
    if (!layer || !layer->folders.contains(name))
        return false;
    m_pinned[name] = layer - m_layers.constData();
    return true;
}

QStringList Library::names() const {
    QStringList names;
    for (const Layer& layer : m_layers)
        names += layer.folders.keys();
    names.sort();
    names.removeDuplicates();
    return names;
}

std::optional<RecipeFile> Library::fileOf(const QString& name) const {
    const Layer* layer = layerOf(name);
    return layer ? std::optional(layer->fileOf(name)) : std::nullopt;
}

QString Library::nameIn(const RecipeFile& file) const {
    return requestFor(file).package;
}

PackageReader::Request Library::requestFor(const RecipeFile& file) const {
    for (const Layer& layer : m_layers) {
        if (const QString name = layer.packageIn(file); !name.isEmpty())
            return {name, layer.moduleOf(name)};
    }
    const Layer loose = Layer::around(file);
    const QString name = loose.folders.constBegin().key();
    return {name, loose.moduleOf(name)};
}

Module Library::find(const QString& module) const {
    Module found{module};
    for (const Layer& layer : m_layers) {
        const Module here = layer.find(module, *m_context.source);
        if (here.file)
            return here;
        found.folder = found.folder || here.folder;
    }
    return found;
}

Result<SharedPackage> Library::decode(const PackageReader::Request& request,
                                      const QJsonObject& answer, Package::Part part) const {
    const RecipeFile& file = *request.module.file;
    if (const QJsonValue error = answer["error"]; error.isObject())
        return failure(error["code"].toString(), error["message"].toString(),
                       withSpan({file.id(), {}, error["line"].toInt(), error["column"].toInt()}));
    Package package{request.package, file, m_context.source->contentId(file).value_or(""),
                    request.module.legacy};
    package.read(answer, part, [&](const QString& module) {
        const auto holder = module == request.module.name ? file : find(module).file;
        return holder ? holder->id() : QString();
    });
    for (const QString& module : stringsOf(answer["modules"]))
        package.lineage.append(module == request.module.name ? file
                                                             : find(module).file.value_or(file));
    return std::make_shared<const Package>(std::move(package));
}

QList<Result<SharedPackage>> Library::load(const QList<RecipeFile>& files, Package::Part part) {
    std::vector<Result<SharedPackage>> packages(files.size());
    QList<qsizetype> unknown;
    for (qsizetype i = 0; i < files.size(); ++i) {
        const auto content = m_context.source->contentId(files[i]);
        const std::scoped_lock lock(m_memory.m_mutex);
        const Memory::Known* known = m_memory.m_packages.object(files[i].id());
        if (known && content == known->package->contentId && m_reader.areCurrent(known->imports))
            packages[i] = known->package;
        else
            unknown.append(i);
    }
    const auto requests = mapped(unknown, [&](qsizetype i) { return requestFor(files[i]); });
    m_reader.read(requests, [&](qsizetype i, const Result<PackageReader::Answer>& answer) {
        Result<SharedPackage>& package = packages[unknown.at(i)];
        package =
            answer.and_then([&](const auto& a) { return decode(requests[i], a.fields, part); });
        const std::scoped_lock lock(m_memory.m_mutex);
        if (package && answer->lasting && part == Package::Part::Everything)
            m_memory.m_packages.insert((*package)->file.id(),
                                       new Memory::Known{*package, answer->imports});
    });
    return {packages.begin(), packages.end()};
}

PackageReader::Builds Library::describeBuilds(const QJsonObject& facts, const Graph& graph) {
    return m_reader.describeBuilds(
        facts, mapped(graph.nodes, [this](const Node& node) { return moduleOf(*node.file); }));
}

Location Library::withSpan(const Location& line, const QByteArray& word) const {
    if (line.line == 0 || line.span.size() > 0)
        return line;
    RecipeFile file = RecipeFile::onDisk(line.file);
    for (const Layer& layer : m_layers) {
        if (const QString start = layer.root.id(); line.file.startsWith(start))
            file = {layer.root.root, layer.root.revision,
                    layer.root.path + line.file.sliced(start.size())};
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
