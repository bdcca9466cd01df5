#include "io/xlsx.hpp"

#include <zip.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "io/limits.hpp"
#include "io/tsv.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

constexpr std::size_t sheet_rows = 1 << 20;  // The format's own limits.
constexpr std::size_t sheet_columns = 1 << 14;

[[noreturn]] void refuse_size(const std::string& name) {
    refuse("{}: the workbook unpacks to more than the limit ({} MB, and {} times its size); save the sheet as text",
           name, limits::xlsx_bytes >> 20, limits::compression_ratio);
}

/// Writers may prefix element and attribute names with a namespace.
bool is_named(const char* qualified, std::string_view name) {
    const std::string_view text = qualified;
    return text.substr(text.find(':') + 1) == name;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return is_named(node.name(), name); });
}

class Archive {
public:
    Archive(std::string name, std::string bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {
        zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
        if (source == nullptr) throw std::bad_alloc();
        zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        if (zip_) return;
        zip_source_free(source);
        refuse_damage("its zip directory");
    }

    bool holds(const std::string& part) const { return zip_name_locate(zip_.get(), part.c_str(), 0) >= 0; }

    /// The root element of a part. It lives as long as the archive.
    pugi::xml_node root(const std::string& part) {
        zip_stat_t stat;
        if (zip_stat(zip_.get(), part.c_str(), 0, &stat) != 0) refuse_damage(part);
        if (stat.size > limits::xlsx_bytes || limits::is_bomb(bytes_.size(), stat.size)) refuse_size(name_);
        auto& [text, document] = parts_[part];
        text.resize(stat.size + 1);  // Asking for one byte more makes libzip verify the checksum.
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip_.get(), part.c_str(), 0),
                                                                     zip_fclose);
        if (!file || zip_fread(file.get(), text.data(), text.size()) != static_cast<zip_int64_t>(stat.size) ||
            zip_fread(file.get(), &text.back(), 1) != 0) {
            refuse_damage(part);
        }
        const auto parsed =
            document.load_buffer_inplace(text.data(), stat.size, pugi::parse_default | pugi::parse_ws_pcdata_single);
        if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
        if (!parsed) refuse_damage(part);
        return document.document_element();
    }

    [[noreturn]] void refuse_damage(std::string_view part) const {
        refuse("{}: is not a whole xlsx workbook ({} cannot be read); save it again as xlsx or text", name_, part);
    }

    const std::string& name() const { return name_; }
    std::size_t size() const { return bytes_.size(); }

private:
    struct Part {
        std::string text;
        pugi::xml_document document;
    };
    std::string name_;
    std::string bytes_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
    std::map<std::string, Part> parts_;
};

/// A string item is one run of text, or several with their own fonts.
std::string item_text(pugi::xml_node item) {
    std::string text;
    for (const auto node : item.children()) {
        if (is_named(node.name(), "t")) text += node.child_value();
        if (is_named(node.name(), "r")) text += child(node, "t").child_value();
    }
    return text;
}

std::string first_sheet_part(Archive& archive, Log& log) {
    std::vector<pugi::xml_node> sheets;
    for (const auto sheet : child(archive.root("xl/workbook.xml"), "sheets").children()) {
        if (std::string_view(sheet.attribute("state").as_string("visible")) == "visible") sheets.push_back(sheet);
    }
    if (sheets.empty()) archive.refuse_damage("its list of sheets");
    if (sheets.size() > 1) {
        note(log, "{}: read the first of {} sheets, {}", archive.name(), sheets.size(),
             quote(sheets[0].attribute("name").value()));
    }
    const char* id = sheets[0].find_attribute([](auto attribute) { return is_named(attribute.name(), "id"); }).value();
    const std::string target =
        archive.root("xl/_rels/workbook.xml.rels").find_child_by_attribute("Id", id).attribute("Target").value();
    return target.starts_with('/') ? target.substr(1) : "xl/" + target;
}

/// "C7" is column 2. A cell without a reference follows the one before.
std::size_t column_of(pugi::xml_node cell, std::size_t following) {
    std::size_t column = 0;
    for (const char c : std::string_view(cell.attribute("r").value()).substr(0, 4)) {
        if (c >= 'A' && c <= 'Z') column = column * 26 + static_cast<std::size_t>(c - 'A' + 1);
    }
    return column == 0 ? following : column - 1;
}

std::string cell_text(pugi::xml_node cell, const std::vector<std::string>& shared, const Archive& archive) {
    const std::string_view type = cell.attribute("t").value();
    const auto value = child(cell, "v");
    if (type == "inlineStr") return item_text(child(cell, "is"));
    if (value.text().empty()) return child(cell, "f").empty() ? "" : "(a formula that was never calculated)";
    if (type == "b") return value.text().as_bool() ? "TRUE" : "FALSE";
    if (type != "s") return value.child_value();
    if (value.text().as_ullong() >= shared.size()) archive.refuse_damage("a shared string");
    return shared[value.text().as_ullong()];
}

}  // namespace

std::string xlsx_as_tsv(std::string_view start, ByteSource& source, Log& log) {
    std::string bytes;
    for (std::string_view piece = start; !piece.empty(); piece = source.next()) {
        if ((bytes += piece).size() > limits::xlsx_bytes) refuse_size(source.name());
    }
    Archive archive(source.name(), std::move(bytes));
    std::vector<std::string> shared;
    if (const std::string part = "xl/sharedStrings.xml"; archive.holds(part)) {
        for (const auto item : archive.root(part).children()) shared.push_back(item_text(item));
    }
    const auto rows = child(archive.root(first_sheet_part(archive, log)), "sheetData");

    // A sheet omits empty cells, so every line is padded to the widest row.
    std::size_t width = 1;
    for (const auto row : rows.children()) {
        std::size_t following = 0;
        for (const auto cell : row.children()) {
            following = column_of(cell, following) + 1;
            if (!cell.first_child().empty()) width = std::max(width, following);
        }
    }
    if (width > sheet_columns) archive.refuse_damage("a cell reference");

    std::string text;
    std::size_t lines = 0;
    for (const auto row : rows.children()) {
        const std::size_t number = std::min<std::size_t>(row.attribute("r").as_ullong(), sheet_rows);
        for (++lines; lines < number; ++lines) text += '\n';
        std::size_t tabs = 0;
        std::size_t following = 0;
        for (const auto cell : row.children()) {
            const std::size_t column = column_of(cell, following);
            if (column < following) archive.refuse_damage("a cell reference");
            following = column + 1;
            if (column >= width) break;
            text.append(column - std::exchange(tabs, column), '\t');
            append_quoted(text, cell_text(cell, shared, archive));
            if (text.size() > limits::xlsx_bytes || limits::is_bomb(archive.size(), text.size()))
                refuse_size(source.name());
        }
        if (following > 0) text.append(width - 1 - tabs, '\t');
        text += '\n';
    }
    return text;
}

}  // namespace setsift
