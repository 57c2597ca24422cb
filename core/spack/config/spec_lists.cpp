#include "core/spack/config/spec_lists.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/spec_meaning.h"

namespace cairn::spack {
namespace {

constexpr qsizetype deepestReference = 64;

std::unexpected<Problem> tooMany(const ConfigNode& item) {
    return failure("too-large", compose("This is over the limit of %1 specs.", SpecLists::limit),
                   item.location());
}

} // namespace

SpecLists::SpecLists(const ConfigNode& definitions, const HostContext& host, Problems& problems) {
    QStringList names;
    for (const ConfigNode& entry : definitions.items) {
        const Result<bool> counts = host.applies(entry);
        if (!counts)
            problems.append(counts.error());
        for (const ConfigNode& list : entry.items) {
            if (list.key == u"when")
                continue;
            if (!m_definitions.contains(list.key)) {
                m_definitions[list.key].first = list;
                names.append(list.key);
            }
            if (counts.value_or(false))
                m_definitions[list.key].parts += list.list();
        }
    }
    for (const QString& name : std::as_const(names)) {
        if (const auto specs = listNamed(name); !specs && !problems.contains(specs.error()))
            problems.append(specs.error());
    }
}

Result<QList<Spec>> SpecLists::listNamed(const QString& name) {
    if (!m_definitions[name].specs) {
        m_open.append(name);
        const Result<QList<Spec>> specs = expandAll(m_definitions.value(name).parts);
        m_definitions[name].specs = specs;
        m_open.removeLast();
    }
    return *m_definitions[name].specs;
}

Result<QList<Spec>> SpecLists::expandAll(const QList<ConfigNode>& items) {
    QList<Spec> specs;
    for (const ConfigNode& item : items) {
        specs += CAIRN_TRY(expand(item));
        if (specs.size() > limit)
            return tooMany(item);
    }
    return specs;
}

Result<QList<Spec>> SpecLists::expand(const ConfigNode& item) {
    if (item.isSequence())
        return expandAll(item.items);
    if (item["matrix"].isSequence())
        return expandMatrix(item);
    if (item.text.startsWith('$'))
        return expandReference(item);
    return QList{CAIRN_TRY(item.toSpec())};
}

/// Within one file, a list may name only the lists above it.
Result<QList<Spec>> SpecLists::expandReference(const ConfigNode& item) {
    const bool asDependency = item.text.startsWith(u"$%") || item.text.startsWith(u"$^");
    const QString name = item.text.mid(asDependency ? 2 : 1);
    const ConfigNode named = m_definitions.value(name).first;
    const ConfigNode naming = m_definitions.value(m_open.value(m_open.size() - 1)).first;
    const bool isBelow = named.origin == naming.origin && named.span.begin > naming.span.begin;
    if (!m_definitions.contains(name) || m_open.contains(name) || isBelow)
        return failure("bad-setting",
                       compose("No list called %1 is defined before this.%2", name,
                               named.origin ? QString() : didYouMean(name, m_definitions.keys())),
                       item.location());
    if (m_open.size() > deepestReference)
        return failure("too-large", compose("Lists may be nested %1 deep.", deepestReference),
                       item.location());
    const QList<Spec> specs = CAIRN_TRY(listNamed(name));
    if (!asDependency)
        return specs;
    return mapped(specs, [&](const Spec& spec) {
        return Spec::parse((item.text[1] + spec.toText()).toUtf8()).value_or(spec);
    });
}

Result<QList<Spec>> SpecLists::expandMatrix(const ConfigNode& item) {
    QList<Spec> product{Spec()};
    for (const ConfigNode& row : item["matrix"].items) {
        const QList<Spec> factors = CAIRN_TRY(expandAll(row.list()));
        if (product.size() * factors.size() > limit)
            return tooMany(item);
        for (const Spec& spec : std::exchange(product, {})) {
            for (const Spec& factor : factors) {
                const Result<Spec> both = constrained(spec, factor);
                if (!both)
                    return failure(both.error().code, both.error().message, row.location());
                product.append(*both);
            }
        }
    }
    for (const Spec& excluded : CAIRN_TRY(expandAll(item["exclude"].list())))
        product.removeIf([&](const Spec& spec) { return implies(spec, excluded); });
    return product;
}

} // namespace cairn::spack
