/* Knows the files that we write, by how they start. */
#ifndef REPORT_SIGNATURES_H
#define REPORT_SIGNATURES_H

typedef enum signature {
    SIGNATURE_OTHER, /* also if it cannot be read */
    SIGNATURE_EMPTY,
    SIGNATURE_REPORT,  /* or a baseline */
    SIGNATURE_OVERLAY, /* as we wrote it; one that an editor has saved since is the user's GLB */
    SIGNATURE_GLB
} signature;

/* The path must be an ordinary file's, since this would take the bytes out of a pipe. */
signature read_signature(const char *path);

#endif
