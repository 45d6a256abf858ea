// page.h for a build without Node.
#include "server/page.h"

const wits_file wt_page_files[] = {{0}};
