// libFuzzer's way into the parser that CAIRN_PARSER names.
#include "tests/fuzz/inputs.h"
#include "tests/fuzz/parsers.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names for them
extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t room);

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const auto parser = cairn::test::parsers()[qEnvironmentVariable("CAIRN_PARSER")];
    if (!parser.prepare)
        qFatal("Name one of: %s", qPrintable(cairn::test::parsers().keys().join(' ')));
    static const auto property = parser.prepare();
    if (const QString broken = property({data, static_cast<qsizetype>(size)}); !broken.isEmpty())
        qFatal("%s", qPrintable(broken));
    return 0;
}

/// Half of the mutations are libFuzzer's own, which seldom leave JSON or YAML whole.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t room, unsigned seed) {
    QRandomGenerator random(seed);
    if (random.bounded(2) == 0)
        return LLVMFuzzerMutate(data, size, room);
    const QByteArray text = cairn::test::mutated({data, static_cast<qsizetype>(size)}, random)
                                .left(static_cast<qsizetype>(room));
    std::ranges::copy(text, data);
    return text.size();
}
// NOLINTEND(readability-identifier-naming)
