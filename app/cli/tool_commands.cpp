#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/workspace/queries/tools.h"

namespace cairn::cli {

Outcome addTool(const Arguments& arguments) {
    const QStringList addresses = arguments.operands.mid(1);
    // The recipes matter only for choosing a release.
    const Snapshot snapshot = addresses.isEmpty()
                                  ? CAIRN_TRY(openRepositories(arguments, Reading::ForNoHost))
                                  : Snapshot();
    CAIRN_TRY(cairn::addTool(arguments.operands.first(), addresses, snapshot.catalog(),
                             transferInTerminal()));
    return listTools(arguments);
}

Outcome removeTool(const Arguments& arguments) {
    CAIRN_TRY(cairn::removeTool(arguments.operands.first()));
    return listTools(arguments);
}

Outcome listTools(const Arguments& arguments) {
    QList<Tool> tools;
    for (const ToolKind& kind : ToolKind::all()) {
        if (const std::optional<Tool> tool = CAIRN_TRY(managedTool(kind)))
            tools.append(*tool);
    }
    if (arguments.json) {
        printJson({{"tools", jsonArray(tools, &Tool::toJson)}});
        return Exit::Success;
    }
    QList<QStringList> rows;
    for (const Tool& tool : std::as_const(tools)) {
        for (const ToolPart& part : tool.parts)
            rows.append({tool.name, tool.version, part.project, part.folder + '@' + part.commit});
    }
    printTable(rows);
    if (tools.isEmpty())
        print("Cairn manages no tool. Add one with `cairn tool add easybuild` or `spack`.",
              Stream::Messages);
    return Exit::Success;
}

} // namespace cairn::cli
