// Makes the inputs of the parsers, from the words of words.txt and from their samples.
#pragma once

#include <QByteArrayList>
#include <QRandomGenerator>

namespace cairn::test {

/// The files of samples/NAME/.
QByteArrayList samplesOf(const QString& parser);

/// Changes a few tokens or lines. Unlike a change of bytes, that often leaves the syntax whole.
QByteArray mutated(QByteArray text, QRandomGenerator& random);

/// The same on every run: the samples, and then mutations of them. With no samples, each input is
/// up to a dozen of the dictionary's words.
QByteArrayList seededInputs(int count, const QByteArrayList& samples = {});

} // namespace cairn::test
