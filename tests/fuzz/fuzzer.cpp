// libFuzzer's way into the parser that CAIRN_PARSER names.
#include "tests/fuzz/parsers.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const auto property = cairn::test::parsers()[qEnvironmentVariable("CAIRN_PARSER")];
    if (!property)
        qFatal("Name one of: %s", qPrintable(cairn::test::parsers().keys().join(' ')));
    if (const QString broken = property({data, static_cast<qsizetype>(size)}); !broken.isEmpty())
        qFatal("%s", qPrintable(broken));
    return 0;
}
