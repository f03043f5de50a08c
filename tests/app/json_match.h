#pragma once

#include <QJsonArray>
#include <QJsonValue>
#include <QString>
#include <QStringList>
#include <gmock/gmock.h>

#include <cmath>

namespace ncv::test {

struct JsonMatch {
    double tolerance = 0; ///< Relative; a thousandth of it is allowed around zero.
    QStringList ignoredKeys;
};

/// Every value of `wanted` must be in `got`, whose objects may have further keys.
inline void expectWithin(const QJsonValue& wanted, const QJsonValue& got, const QString& place,
                         const JsonMatch& match) {
    if (wanted.isObject()) {
        for (const QString& key : wanted.toObject().keys()) {
            if (!match.ignoredKeys.contains(key)) {
                expectWithin(wanted[key], got[key].isUndefined() ? QJsonValue() : got[key], place + "." + key, match);
            }
        }
    } else if (wanted.isArray()) {
        const QJsonArray items = wanted.toArray();
        ASSERT_EQ(items.size(), got.toArray().size()) << place.toStdString();
        for (qsizetype index = 0; index < items.size(); ++index) {
            expectWithin(items[index], got[index], place + "/" + QString::number(index), match);
        }
    } else if (wanted.isDouble()) {
        EXPECT_NEAR(wanted.toDouble(), got.toDouble(-1e9), match.tolerance * (std::abs(wanted.toDouble()) + 1e-3))
            << place.toStdString();
    } else {
        EXPECT_TRUE(wanted == got) << place.toStdString();
    }
}

} // namespace ncv::test
