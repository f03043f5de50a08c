#include "ui/pages/waiting_page.h"

#include "core/base/unicode.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/study.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QString>

namespace ncv::ui {

WaitingPage::WaitingPage(Document& document) {
    setAccessibleName(tr("No scores yet"));
    QLabel* title = titleLabel({}, Type::Figure);
    column()->addWidget(title);
    column()->addWidget(wrappingLabel(tr("Type or paste them into the Outer column, or open a file. The study’s other "
                                         "results are unchanged: choose their model or metric to see them."),
                                      Tone::Muted));
    column()->addStretch(1);

    const auto follow = [title, &document] {
        constexpr std::size_t longestName = 60;
        const QString model = qs(shortenedInMiddle(modelName(document.study(), document.current().model), longestName));
        const QString metric = qs(shortened(metricLabel(document.metric().name), longestName));
        title->setText(document.study().metrics.size() > 1 ? tr("%1 has no scores of %2 yet").arg(model, metric)
                                                           : tr("%1 has no scores yet").arg(model));
    };
    connect(&document, &Document::changed, this, follow);
    follow();
}

} // namespace ncv::ui
