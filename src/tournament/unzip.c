// Archives, through libarchive.
#include "tournament/parcel.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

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
    int result = archive_read_open_memory(archive, file.bytes, file.size);
    while (result >= ARCHIVE_WARN && result != ARCHIVE_EOF && !parcel->problem_kind &&
           !parcel->region.failed) {
        struct archive_entry *member = NULL;
        result = archive_read_next_header(archive, &member);
        if (result == ARCHIVE_OK || result == ARCHIVE_WARN) {
            read_member(parcel, archive, member);
        }
    }
    if (result < ARCHIVE_WARN) {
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
