#include "tests/fuzz/parsers.h"

namespace cairn::test {

const Parsers& parsers() {
    static const Parsers all = [] {
        Parsers joined;
        for (const Parsers& some : {textParsers(), pythonParsers(), gitParsers(), spackParsers()})
            joined.insert(some);
        return joined;
    }();
    return all;
}

bool isWithin(Span span, const QByteArray& input) {
    return 0 <= span.begin && span.begin <= span.end && span.end <= input.size();
}

QByteArrayList partsOfInput(const QByteArray& input, qsizetype count) {
    const QByteArray separator = "\n=====\n";
    QByteArrayList parts(count);
    qsizetype begin = 0;
    for (QByteArray& part : parts) {
        const qsizetype end = input.indexOf(separator, begin);
        part = Span{begin, end < 0 ? input.size() : end}.of(input);
        if (end < 0)
            break;
        begin = end + separator.size();
    }
    return parts;
}

} // namespace cairn::test
