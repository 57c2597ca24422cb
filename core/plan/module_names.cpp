#include "core/plan/module_names.h"

namespace cairn {

void adoptModuleNames(const DryRunAnswer& answer, const RecipeSource& source, Graph& graph,
                      QList<Job>& jobs) {
    if (answer.modules.isEmpty())
        return;
    QHash<QString, const Node*> nodes;
    for (Node& node : graph.nodes) {
        nodes.insert(node.id, &node);
        const QByteArray content = node.file ? source.contentId(*node.file).value_or("") : "";
        if (!answer.modules.contains(content))
            continue;
        // The tool was asked about each recipe by name, and so has hidden no dependency.
        QString name = answer.modules[content].name;
        if (node.module.contains(u"/.") && !name.contains(u"/."))
            name.insert(name.lastIndexOf('/') + 1, '.');
        node.module = name;
        node.level = answer.modules[content].level;
    }
    for (Job& job : jobs) {
        job.module.name = nodes[job.id]->module;
        job.module.level = nodes[job.id]->level;
    }
}

} // namespace cairn
