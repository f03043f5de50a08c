#include "app/output.h"

#include <csignal>

namespace ncv::app {
namespace {

Exit execute(Exit decided) {
    return decided;
}

Exit run(int argc, char** argv) {
    try {
        return std::visit([](const auto& command) { return execute(command); }, parseCommandLine(argc, argv));
    } catch (const Refusal& refusal) {
        tell(refusal.what());
    } catch (const std::bad_alloc&) {
        tell("There is not enough memory for this input. Use fewer rows or columns.");
    }
    return Exit::Refused;
}

} // namespace
} // namespace ncv::app

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit is then a failed write, which can be reported.
#endif
    return static_cast<int>(ncv::app::run(argc, argv));
}
