// Stands in for each program of the portable archive, and starts it through the bundled loader.
// It is static, and no script, so that builds get the user's environment exactly as it was:
// a shell would drop exported functions, such as `module`, or run $BASH_ENV.

#include <cstdio>
#include <filesystem>
#include <unistd.h>
#include <vector>

int main(int argc, char** argv) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path self = fs::read_symlink("/proc/self/exe", error);
    const fs::path program = "lib/programs" / self.filename();
    fs::path top = self.parent_path();
    while (top.has_relative_path() && !fs::exists(top / program, error))
        top = top.parent_path();

    // The link to the loader gives the process its name. --library-path takes the place of any
    // LD_LIBRARY_PATH that the user's modules have set, for this process alone.
    const fs::path loader = top / "lib" / self.filename();
    const fs::path real = top / program;
    std::vector<const char*> arguments{loader.c_str(), "--library-path", "$ORIGIN/..",
                                       "--argv0",      self.c_str(),     real.c_str()};
    arguments.insert(arguments.end(), argv + 1, argv + argc + 1);
    execv(loader.c_str(), const_cast<char* const*>(arguments.data()));
    std::perror(("Cannot start " + loader.string() + ". Link to this program, rather than copy it")
                    .c_str());
    return 127;
}
