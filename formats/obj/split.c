#include "formats/obj/split.h"

#include "support/file.h"

enum {
    WINDOW = 4096
};

/* Past this many bytes, joining two parts could give an object 2^32 corners unnoticed. */
static const uint64_t LAST_END = (uint64_t)1 << 33;

static size_t read_window(source_stream *stream, uint64_t from, char window[WINDOW]) {
    return source_seek(stream, from) ? source_take(stream, window, WINDOW) : 0;
}

/* A line that ends in a digit is not continued. Gives 0 if none ends nearby. */
static uint64_t find_statement(source_stream *stream, uint64_t from) {
    char window[WINDOW], last = 0;
    for (size_t i = 0, size = read_window(stream, from, window); i < size; i++) {
        if (window[i] == '\n' && last >= '0' && last <= '9') {
            return from + i + 1;
        }
        if (!obj_is_blank(window[i]) && window[i] != '\r') {
            last = window[i];
        }
    }
    return 0;
}

/* Vertices take longer to read than faces. So the large parts leave the last quarter of the file,
 * in small parts, to whichever threads are done first. */
static uint64_t start_of_part(uint64_t size, uint64_t threads, uint64_t part) {
    uint64_t tail = size / 4;
    return part <= threads
               ? (size - tail) * part / threads
               : size - tail + tail * (part - threads) / (threads * (OBJ_PARTS_FOR_A_THREAD - 1));
}

size_t obj_split(const source *file, uint64_t least_size, size_t threads, obj_span *spans) {
    spans[0] = OBJ_WHOLE_FILE;
    uint64_t size = file->size;
    uint64_t wanted = size / least_size < threads ? size / least_size : threads;
    source_stream stream;
    read_error ignored;
    if (wanted <= 1 || size >= LAST_END || !source_open(file, &stream, &ignored)) {
        return 1;
    }
    char start[WINDOW];
    bool is_utf16 = file_is_utf16(start, read_window(&stream, 0, start));
    size_t count = 1;
    for (uint64_t i = 1; !is_utf16 && i < wanted * OBJ_PARTS_FOR_A_THREAD; i++) {
        uint64_t cut = find_statement(&stream, start_of_part(size, wanted, i));
        if (cut > spans[count - 1].start) {
            spans[count - 1].end = cut;
            spans[count++] = (obj_span){cut, UINT64_MAX};
        }
    }
    source_close(&stream);
    return count;
}
