/* The libraries of others that some files need. */
#ifndef FORMATS_DECODERS_H
#define FORMATS_DECODERS_H

#include "support/read_error.h"

/* The message for a file that needs one which the build lacks. Those who are handed a finished
 * program cannot build it again, so they get the other way out. */
#define DECODER_LACKED(library) "this build lacks " library ", which is needed to read it; "
#if OV2_PREBUILT
#define LACKS_DECODER(library, package, other_way) DECODER_LACKED(library) other_way
#else
#define LACKS_DECODER(library, package, other_way) \
    DECODER_LACKED(library) "install it (" package " on Debian) and build again"
#endif

static inline bool mark_no_decoder(read_error *error) {
    return read_mark(error, OV2_ERROR_UNSUPPORTED, OV2_CAUSE_NO_DECODER);
}

#endif
