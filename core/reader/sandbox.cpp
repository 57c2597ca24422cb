#include "core/reader/sandbox.h"

#include "core/base/descriptor.h"
#include "core/base/text.h"

#include <QFile>

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <memory>
#include <seccomp.h>
#include <sys/mman.h>

namespace cairn {
namespace {

// clang-format off
constexpr std::array allowedCalls{
    // Memory, time and its own end.
    "brk", "madvise", "mmap", "mprotect", "mremap", "munmap", "futex", "getrandom",
    "alarm", "setitimer", "clock_gettime", "clock_nanosleep", "gettimeofday", "time",
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "exit", "exit_group",
    // The descriptors that it has, none of which is a writable file.
    "close", "dup", "dup2", "dup3", "lseek", "pread64", "read", "write",
    // Looking around.
    "access", "faccessat", "faccessat2", "fstat", "getcwd", "getdents64", "lstat", "newfstatat",
    "readlink", "readlinkat", "stat", "statx",
    "getegid", "geteuid", "getgid", "getpid", "gettid", "getuid", "sched_getaffinity", "sysinfo",
    "uname",
};
// clang-format on

constexpr scmp_datum_t writingFlags = O_ACCMODE | O_CREAT | O_TRUNC;

struct Rule {
    const char* call;
    scmp_arg_cmp condition;
};

constexpr std::array conditionalCalls{
    Rule{"open", {1, SCMP_CMP_MASKED_EQ, writingFlags, O_RDONLY}},
    Rule{"openat", {2, SCMP_CMP_MASKED_EQ, writingFlags, O_RDONLY}},
    // Only the descriptor's own flags: F_SETOWN would have the kernel signal another process.
    Rule{"fcntl", {1, SCMP_CMP_LE, F_GETFL, 0}},
};

} // namespace

Result<QByteArray> sandboxFilter() {
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(
        seccomp_init(SCMP_ACT_ERRNO(EPERM)), &seccomp_release);
    int error = 0;
    const auto allow = [&](const char* call, const scmp_arg_cmp* condition) {
        // A call that this architecture lacks has a negative number.
        if (const int number = seccomp_syscall_resolve_name(call); number >= 0 && error == 0)
            error = seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, number, condition ? 1 : 0,
                                           condition);
    };
    for (const char* call : allowedCalls)
        allow(call, nullptr);
    for (const Rule& rule : conditionalCalls)
        allow(rule.call, &rule.condition);

    const Descriptor memory(memfd_create("filter", MFD_CLOEXEC));
    if (error == 0)
        error = seccomp_export_bpf(filter.get(), memory.number());
    QFile program;
    if (error != 0 || !program.open(memory.number(), QIODevice::ReadOnly) || !program.seek(0))
        return failure("no-reader", compose("Cannot make the sandbox for recipes: %1.",
                                            qt_error_string(-error)));
    return program.readAll();
}

} // namespace cairn
