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

namespace ncv::inline table {
namespace {

/// What a stream of unknown length is first given room for.
constexpr std::size_t assumedBytes = limits::mebibyte;

Result<Source> readAll(std::istream& stream, Source source, std::size_t expected, std::size_t limit) {
    std::size_t filled = 0;
    std::size_t room = expected + 1; // One byte more, so that the first read already meets the end.
    while (stream && filled <= limit) {
        source.bytes.resize(room);
        stream.read(source.bytes.data() + filled, static_cast<std::streamsize>(room - filled));
        filled += static_cast<std::size_t>(stream.gcount());
        room = std::min(2 * room, limit + 1);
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
    constexpr std::size_t mebibytesPerGibibyte = 1024;
    const std::size_t mebibytes = limit / limits::mebibyte;
    std::string size = cat(mebibytes, " MiB");
    if (mebibytes >= mebibytesPerGibibyte) {
        size = cat(mebibytes / mebibytesPerGibibyte, " GiB");
    }
    return Diagnostic::refusal(codes::pastLimit, cat(subject, " is larger than ", size, ", which is the limit."),
                               {"Remove the rows or columns that are not needed."});
}

Result<Source> loadStream(std::istream& stream, std::string name, std::size_t limit) {
    return readAll(stream, {std::move(name), {}}, assumedBytes, limit);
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
    if (error) {
        return loadStream(file, name, limit); // A pipe or a device has no size.
    }
    if (size > limit) {
        return tooLarge("The input", limit).inSource(name);
    }
    return readAll(file, {name, {}}, size, limit);
}

} // namespace ncv::inline table
