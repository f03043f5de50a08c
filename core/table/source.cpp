#include "core/table/source.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/table/encoding.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

namespace ncv {
namespace {

Result<Source> readAll(std::istream& stream, Source source, std::size_t expected, std::size_t limit) {
    std::size_t filled = 0;
    // One byte more than expected, so that the first read already meets the end.
    for (std::size_t size = expected + 1; stream && filled <= limit; size = std::min(2 * size, limit + 1)) {
        source.bytes.resize(size);
        stream.read(source.bytes.data() + filled, static_cast<std::streamsize>(size - filled));
        filled += static_cast<std::size_t>(stream.gcount());
    }
    if (filled > limit) {
        return tooLarge("The input", limit).inSource(source.name);
    }
    if (stream.bad()) {
        return Diagnostic::refusal("unreadable", "Reading failed.", {"Check the disk, and try again."}, {source.name});
    }
    source.bytes.resize(filled);
    return source;
}

} // namespace

Diagnostic tooLarge(std::string_view subject, std::size_t limit) {
    const std::size_t mebibytes = limit / limits::mebibyte;
    const std::string size = mebibytes < 1024 ? cat(mebibytes, " MiB") : cat(mebibytes / 1024, " GiB");
    return Diagnostic::refusal(codes::pastLimit, cat(subject, " is larger than ", size, ", which is the limit."),
                               {"Remove the rows or columns that are not needed."});
}

Result<Source> loadStream(std::istream& stream, std::string name, std::size_t limit) {
    return readAll(stream, {std::move(name), {}}, limits::mebibyte, limit);
}

Result<Source> loadFile(const std::filesystem::path& path, std::size_t limit) {
    const std::string name = asUtf8(path.string());
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        return Diagnostic::refusal("unreadable", "This is a folder.", {"Name the files in it instead."}, {name});
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return Diagnostic::refusal("unreadable", std::generic_category().message(errno) + ".",
                                   {"Check the file's name and permissions."}, {name});
    }
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error && size > limit) {
        return tooLarge("The input", limit).inSource(name);
    }
    return readAll(file, {name, {}}, error ? limits::mebibyte : size, limit);
}

} // namespace ncv
