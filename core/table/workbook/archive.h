#pragma once

#include <zip.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace ncv::inline table {

[[noreturn]] void refuseDamagedWorkbook(std::string_view what);

/// The attributes of an element, as libxml2 hands them over.
struct XmlAttributes {
    const unsigned char** fields = nullptr;
    int count = 0;

    /// Empty if the attribute is absent.
    std::string_view text(std::string_view name) const;
    /// 0 if the attribute is absent or no number.
    std::size_t number(std::string_view name) const;
    bool isTrue(std::string_view name) const;
};

/// Takes the events of a part. Names come without their prefixes.
class XmlListener {
public:
    virtual ~XmlListener() = default;
    virtual void start(std::string_view name, const XmlAttributes& attributes) = 0;
    virtual void end(std::string_view name) = 0;
    virtual void text(std::string_view text) = 0;
};

/// The zip file that a workbook is. It refuses to keep more than `limit` unzipped bytes in all.
class Archive {
public:
    Archive(std::string_view bytes, std::size_t limit);

    bool has(const std::string& name) const;
    /// Visits each element of a small part, with the name of the one around it, which is empty for the root.
    void forEachElement(
        const std::string& name,
        const std::function<void(std::string_view parent, std::string_view own, const XmlAttributes&)>& visit);
    /// Only the text counts toward the limit, so that empty cells do not, however many are formatted.
    void stream(const std::string& name, XmlListener& listener);
    /// Counts bytes that are kept toward the limit.
    void spend(std::size_t bytes);

private:
    using File = std::unique_ptr<zip_file_t, int (*)(zip_file_t*)>;

    File open(const std::string& name) const;

    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
    std::size_t limit_;
    std::size_t kept_ = 0;
    std::size_t streamed_ = 0;
};

} // namespace ncv::inline table
