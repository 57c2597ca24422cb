#pragma once

#include "core/model/host_agent.h"
#include "core/spack/config/site.h"

/// The folders of `config:template_dirs`, from which Spack takes the templates of modules.
namespace cairn::spack {

/// Returns a text that changes when a template on this machine does.
QByteArray stampOfTemplates(const Site& site);

/// Warns of each folder that the host lacks, since Spack would take its own templates unasked.
Result<Problems> absentTemplates(const Site& site, HostAgent& agent);

} // namespace cairn::spack
