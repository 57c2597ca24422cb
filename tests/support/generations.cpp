#include "tests/support/generations.h"

namespace cairn::test {

RecipeFile addGenerations(const Scratch& here) {
    for (const QByteArray n : {"1", "2"}) {
        here.add("GCCcore", n);
        here.add("GCC", n, "dependencies = [('GCCcore', version)]");
        here.add("zlib", n + ".0", {}, "GCCcore/" + n);
        here.add("CUDA", '1' + n + ".0");
        here.add("OpenMPI", n,
                 "dependencies = [('zlib', '" + n + ".0'), ('CUDA', '1" + n + ".0', '', SYSTEM)]",
                 "GCC/" + n);
        here.add("gompi", n,
                 "dependencies = [('GCC', version), ('OpenMPI', version, '', ('GCC', version))]");
    }
    here.add("zlib", "2.9", {}, "GCCcore/2"); // Newer, and nothing uses them.
    here.add("CUDA", "13.0");
    here.write("comm-3-GCCcore-1-CUDA-11.0.eb",
               easyconfig("comm", "3",
                          "local_cuda = '11.0'\nversionsuffix = '-CUDA-' + local_cuda\n"
                          "dependencies = [('CUDA', local_cuda, '', SYSTEM), ('zlib', '1.0')]\n",
                          "GCCcore/1"));
    here.run("mkdir upstream; mv *.eb upstream");
    return here.write("app-1-gompi-1-CUDA-11.0.eb",
                      easyconfig("app", "1",
                                 "versionsuffix = '-CUDA-%(cudaver)s'\ndependencies = [\n"
                                 "    ('CUDA', '11.0', '', SYSTEM),  # für GPUs\n"
                                 "    (\"zlib\", \"1.0\"),\n    ('comm', '3', versionsuffix),\n]\n",
                                 "gompi/1"));
}

} // namespace cairn::test
