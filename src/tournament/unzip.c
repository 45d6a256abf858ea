// Archives, through libarchive.
#include "tournament/parcel.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "base/text.h"
#include "tournament/words.h"

static void refuse_damage(wt_parcel *parcel, struct archive *archive) {
    const char *cause = archive_error_string(archive);
    wt_parcel_refuse(parcel, "unreadable", "the archive cannot be read: %s",
                     cause ? cause : "it is damaged");
}

// A size in a header may be missing or a lie, so this goes by the bytes that come out.
static uint64_t inflate_member(wt_parcel *parcel, struct archive *archive, uint64_t most,
                               wt_buffer *kept) {
    char block[1 << 14];
    uint64_t size = 0;
    la_ssize_t got = 1;
    while (size <= most && (got = archive_read_data(archive, block, sizeof block)) > 0) {
        size += (uint64_t)got;
        if (kept) {
            wt_buffer_add(kept, block, (size_t)got);
        }
    }
    if (got < 0) {
        refuse_damage(parcel, archive);
    }
    return size;
}

static void read_member(wt_parcel *parcel, struct archive *archive, struct archive_entry *member) {
    const char *name = archive_entry_pathname_utf8(member);
    name = name ? name : archive_entry_pathname(member);
    name = name ? name : "";
    uint64_t size = (uint64_t)archive_entry_size(member);
    if (!archive_entry_size_is_set(member)) {
        size = 0;
    }
    const char *path = wt_parcel_consider(parcel, name, size);
    if (!path || archive_entry_filetype(member) == AE_IFDIR) {
        if (!parcel->problem_kind && !archive_entry_size_is_set(member)) {
            size = inflate_member(parcel, archive, (uint64_t)WT_MOST_UNPACKED_MB << 20, NULL);
            wt_parcel_consider(parcel, name, size);
        }
    } else if (archive_entry_filetype(member) != AE_IFREG || archive_entry_hardlink(member)) {
        wt_parcel_refuse(parcel, "reaches-outside",
                         "'%s' is a link, which could lead outside the entry's folder", path);
    } else if (archive_entry_is_encrypted(member)) {
        wt_parcel_refuse(parcel, "unreadable", "the archive is locked with a password");
    } else {
        wt_buffer bytes = wt_buffer_make(parcel->region.allocator);
        inflate_member(parcel, archive, wt_parcel_room(parcel, path), &bytes);
        wt_parcel_keep(parcel, path, &bytes);
        wt_buffer_free(&bytes);
    }
}

static bool is_utf8(const char *text) {
    uint32_t character = 0;
    size_t size = 1;
    for (size_t left = strlen(text); left > 0 && size > 0; text += size, left -= size) {
        size = wt_utf8_decode(text, left, &character);
    }
    return size > 0;
}

// Windows writes the names in a zip in the code page of DOS. Others write UTF-8, and may not say
// so.
static bool has_dos_names(wits_file file) {
    struct archive *zip = archive_read_new();
    struct archive_entry *member = NULL;
    bool found = false;
    bool goes_on = zip && archive_read_support_format_zip_seekable(zip) == ARCHIVE_OK &&
                   archive_read_open_memory(zip, file.bytes, file.size) == ARCHIVE_OK;
    for (int i = 0; goes_on && !found && i <= WT_MOST_PARCEL_ITEMS; i++) {
        goes_on = archive_read_next_header(zip, &member) == ARCHIVE_OK;
        const char *name = goes_on ? archive_entry_pathname(member) : NULL;
        found = name && !is_utf8(name);
    }
    archive_read_free(zip);
    return found;
}

// On ARCHIVE_RETRY libarchive would go on past a damaged header, and leave that file out.
static bool is_sound(int result) {
    return result == ARCHIVE_OK || result == ARCHIVE_WARN;
}

static void read_members(wt_parcel *parcel, struct archive *archive, wits_file file) {
    archive_read_support_format_zip(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    if (has_dos_names(file)) {
        // It has the letters of CP437 too, in the same places. Without it, the names stay bytes.
        archive_read_set_format_option(archive, "zip", "hdrcharset", "CP850");
    }
    int result = archive_read_open_memory(archive, file.bytes, file.size);
    while (is_sound(result) && !parcel->problem_kind && !parcel->region.failed) {
        struct archive_entry *member = NULL;
        result = archive_read_next_header(archive, &member);
        if (is_sound(result)) {
            read_member(parcel, archive, member);
        }
    }
    if (!is_sound(result) && result != ARCHIVE_EOF) {
        refuse_damage(parcel, archive);
    }
}

void wt_parcel_unzip(wt_parcel *parcel, wits_file file) {
    // libarchive drops any name that the locale cannot spell.
    const char *locale = wt_region_format(&parcel->region, "%s", setlocale(LC_CTYPE, NULL));
    if (!setlocale(LC_CTYPE, "C.UTF-8")) {
        setlocale(LC_CTYPE, "en_US.UTF-8");
    }
    struct archive *archive = archive_read_new();
    if (archive) {
        read_members(parcel, archive, file);
        archive_read_free(archive);
    }
    parcel->region.failed |= !archive;
    setlocale(LC_CTYPE, locale);
}
