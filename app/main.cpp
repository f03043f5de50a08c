#include "app/commands.h"
#include "app/messages.h"
#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/engines/engines.h"

#include <QHashFunctions>

#include <csignal>
#include <new>
#include <variant>

namespace ncv::app {
namespace {

Exit execute(Exit decided) {
    return decided;
}

Exit run(int argc, char** argv) {
    try {
        return std::visit([](const auto& command) { return execute(command); }, parseCommandLine(argc, argv));
    } catch (const Refusal& refusal) {
        tell(refusal.diagnostic());
    } catch (const std::bad_alloc&) {
        tell(outOfMemory());
    }
    return Exit::Refused;
}

} // namespace
} // namespace ncv::app

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit is then a failed write, which can be reported.
#endif
    QHashSeed::setDeterministicGlobalSeed(); // Or the fonts of a PDF come in another order each time.
    ncv::registerEngines();
    return static_cast<int>(ncv::app::run(argc, argv));
}
