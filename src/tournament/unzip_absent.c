// For a build without libarchive.
#include "tournament/parcel.h"

void wt_parcel_unzip(wt_parcel *parcel, wits_file file) {
    wt_parcel_refuse(parcel, WT_UNSUPPORTED,
                     "this Wits was built without libarchive (on Debian, libarchive-dev), so "
                     "unpack '%s' first",
                     file.path);
}
